// The debug views, the region's outline and the brush's ring.

uniform int view;    // In the order of the parameter's choices.
uniform vec4 region; // Its centre from the eye and half its size, which is 0 to hide it.
uniform vec3 brush;  // Its centre from the eye and its radius, likewise.

const vec3 MARK_LIGHT = vec3(3.0, 1.2, 0.1);

vec3 level_color(float number) {
    return 0.5 + 0.45 * cos(number * 2.1 + vec3(0.0, 2.1, 4.2) + 0.4 * number);
}

// 1 on the line where `outside` is 0, fading over two pixels.
float line(float outside) {
    return clamp(2.0 - abs(outside) / (fwidth(outside) + 1e-6), 0.0, 1.0);
}

vec3 inspect(vec3 light) {
    if (view == 1) {
        const float shade = 0.25 + 0.75 * max(dot(normal, vec3(-0.6, 0.7, 0.4)), 0.0);
        const vec2 to_edges = 0.5 * TEXELS / (TEXELS + 1) - abs(tile_uv - 0.5);
        const float edge = line(2.0 * min(to_edges.x, to_edges.y));
        light = mix(level_color(level), level_color(level + 1.0), shares.x) * shade * (1.0 - 0.7 * edge);
    } else if (view > 1) {
        const vec3 shown = 0.5 + 0.5 * (view == 2 ? normal : tangent);
        light = shown * shown * shown;
    }
    const vec2 beyond = abs(from_eye.xz - region.xy) - region.zw;
    const float marks = line(max(beyond.x, beyond.y)) * sign(region.z) +
                        line(distance(from_eye.xz, brush.xy) - brush.z) * sign(brush.z);
    return mix(light, MARK_LIGHT, min(marks, 1.0));
}
