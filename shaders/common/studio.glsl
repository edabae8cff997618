// The studio in which objects stand: a floor with a pool of light, walls, and the lamps that shiny things reflect.

uniform vec3 eye;
uniform vec4 pool; // Its centre, and 1 / its radius.
uniform vec3 floor_light;
uniform vec3 wall_light;

// Where a ray meets the floor, as x and z. That is very far away if it never does.
vec2 floor_spot(vec3 origin, vec3 direction) {
    const float height = origin.y >= pool.y - 0.01 ? abs(origin.y - pool.y) + 1e-3 : 1e6;
    return origin.xz + direction.xz * (height / max(-direction.y, 1e-7)) + max(direction.y, 0.0) * 1e6;
}

float pool_at(vec2 spot) {
    const vec2 radii = (spot - pool.xz) * pool.w;
    const float nearness = 1.0 / (1.0 + dot(radii, radii));
    return nearness * nearness;
}

// A rectangular lamp, brightest at its top. `size` is half its sides, and `blur` the width of its edge, as tangents.
float softbox(vec3 direction, vec3 centre, vec2 size, float blur) {
    const vec3 across = normalize(cross(centre, vec3(0.0, 1.0, 0.0)));
    const vec2 place = vec2(dot(direction, across), dot(direction, cross(across, centre)));
    const vec2 inside = clamp((size * dot(direction, centre) - abs(place)) / blur + 0.5, 0.0, 1.0);
    return inside.x * inside.y * (1.0 + 0.75 * place.y / size.y);
}

// What shines on a surface from above the horizon: a wall that is warm on one side and cool on the other, a large
// lamp and two strips. The camera sees none of them, as a photographer's would not. `lamplight` dims the large one.
vec3 studio_lamps(vec3 direction, float blur, float lamplight) {
    const float low = 1.0 - direction.y;
    const vec3 wall = mix(vec3(1.15, 0.95, 0.8), vec3(0.65, 0.85, 1.2), 0.5 + 0.5 * direction.x);
    const float glow = clamp(direction.y / (0.02 + blur), 0.0, 1.0) * (0.2 + 1.7 * low * low * low);
    return wall * glow * (0.85 + 0.35 * direction.z) +
           softbox(direction, KEY_LAMP, vec2(0.62, 0.4), 0.04 + blur) * (1.2 + 3.3 * lamplight) * vec3(1.0, 0.96, 0.9) +
           softbox(direction, normalize(vec3(0.9, 0.42, 0.2)), vec2(0.13, 0.5), 0.03 + blur) * vec3(2.6, 3.3, 4.4) +
           softbox(direction, normalize(vec3(-0.6, 0.4, -0.7)), vec2(0.2, 0.45), 0.03 + blur) * vec3(4.0, 3.1, 2.6);
}
