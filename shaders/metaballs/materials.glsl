// One material of the surface, chosen by a define: CHROME, GLASS, WAX, NORMALS, PAPER or INK.

#include "common/studio.glsl"
#include "metaballs/shadow.glsl"

uniform float glow;

struct Spot {
    vec3 place;
    vec3 view;
    vec3 normal;
    vec3 tint;
    float openness; // These three are from kernels/metaballs/lighting.cl.
    float lamplight;
    float thickness;
    vec4 second_hit; // See surface.vert.
};

// How far a direction turns from one pixel to the next. Blurring by that much keeps reflections from aliasing.
float spread_of(vec3 direction) {
    return min(dot(fwidth(direction), vec3(0.6)), 0.5);
}

// A mirror shows the floor paler than it is, and a white card that lies on it, or its lower half would be dull.
vec3 mirrored_studio(Spot spot, vec3 direction) {
    const vec2 landing = floor_spot(spot.place, direction);
    const float lit = sqrt(pool_at(landing)) * (0.15 + 0.85 * unshaded_at(landing));
    const float blur = spread_of(direction);
    const float card = softbox(direction, normalize(vec3(0.45, -0.6, 0.65)), vec2(0.75, 0.13), 0.03 + blur);
    return studio_lamps(direction, blur, spot.lamplight) + wall_light * 2.0 + (floor_light * 1.4 + 0.25) * lit +
           0.7 * card;
}

vec3 studio_through_glass(Spot spot, vec3 direction) {
    const float lit = pool_at(floor_spot(spot.place, direction));
    return studio_lamps(direction, spread_of(direction), 1.0) + wall_light * 2.0 + floor_light * (2.6 * lit * lit);
}

// Out of a solid whose `normal` points away from it. Past the critical angle, the ray turns back bit by bit.
vec3 leave_solid(vec3 ray, vec3 normal, float index) {
    const float facing = dot(ray, normal);
    const float left = 1.0 - index * index * (1.0 - facing * facing);
    return normalize(index * ray + (sqrt(max(left, 0.0)) + min(left, 0.0) - index * facing) * normal);
}

vec3 shade(Spot spot) {
    const vec3 tint = spot.tint;
    const vec3 mirrored = reflect(spot.view, spot.normal);
    const float edge = 1.0 - abs(dot(spot.view, spot.normal));
    const float fresnel = edge * edge * edge * edge;
    const float core = (1.0 - edge) * (1.0 - edge) * (0.3 + spot.thickness);
    const vec3 inner_light = glow * tint * mix(tint * 0.45, vec3(1.0), core * core);
#if defined(CHROME)
    const vec3 seen = mirrored_studio(spot, mirrored) * (1.0 - spot.second_hit.a) + 0.85 * spot.second_hit.rgb;
    return mix(tint, vec3(1.0), 0.02 + 0.7 * fresnel) * seen * (0.6 + 0.55 * spot.openness) + inner_light;
#elif defined(GLASS)
    const vec3 inside = refract(spot.view, spot.normal, 1.0 / GLASS_INDEX);
    const vec3 absorbed = pow(tint + 0.002, vec3((FLAT == 1 ? 0.6 : 0.2) + 1.1 * spot.second_hit.w));
#if FLAT
    // The far side has facets too, and each parts the colours.
    const vec3 facet = normalize(round(normalize(spot.second_hit.xyz + 1e-6) * 2.6));
    const vec3 through = vec3(studio_through_glass(spot, leave_solid(inside, facet, GLASS_INDEX - 0.04)).r,
                              studio_through_glass(spot, leave_solid(inside, facet, GLASS_INDEX)).g,
                              studio_through_glass(spot, leave_solid(inside, facet, GLASS_INDEX + 0.04)).b) *
                             1.5 +
                         0.3;
#else
    const vec3 through =
        studio_through_glass(spot, leave_solid(inside, normalize(spot.second_hit.xyz + 1e-6), GLASS_INDEX));
#endif
    const vec3 shine = studio_lamps(mirrored, spread_of(mirrored), spot.lamplight) + floor_light;
    return mix(absorbed * through * (1.0 - edge * edge * edge), shine * shine * 0.6 + shine, 0.05 + 0.5 * fresnel) +
           inner_light;
#elif defined(WAX)
    // Light wraps around wax, and shines through it, deepened in colour, where it is thin or shaded.
    const float wrapped = max(dot(spot.normal, KEY_LAMP) + 0.3, 0.0) / 1.3;
    const float direct = wrapped * wrapped * spot.lamplight;
    const vec3 ambient = mix(floor_light * 0.9 + 0.03, vec3(0.2, 0.25, 0.36), 0.5 + 0.5 * spot.normal.y);
    const vec3 lit = direct * vec3(1.55, 1.4, 1.2) + spot.openness * spot.openness * ambient;
    const vec3 scattered = tint * (0.06 + 0.3 * (1.0 - spot.thickness) * (0.35 + edge)) * spot.openness;
    const vec3 shine = studio_lamps(mirrored, 0.3, spot.lamplight) * spot.openness * spot.openness;
    return tint * (lit + scattered) / (1.0 + glow) + shine * (0.035 + 0.3 * fresnel) + inner_light;
#elif defined(NORMALS)
    const vec3 coded = spot.normal * 0.5 + 0.5;
    return coded * coded;
#elif defined(PAPER)
    return tint * (0.03 + 0.2 * max(dot(spot.normal, KEY_LAMP), 0.0) * spot.lamplight + 0.03 * spot.openness);
#else
    return (tint + 0.12) * (1.25 + 0.8 * dot(spot.normal, KEY_LAMP));
#endif
}
