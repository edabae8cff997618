// What kernels have worked out about the light on the floor.

layout(binding = 0) uniform sampler2D floor_map;
uniform vec4 shadow_frame; // Its least x and z, and 1 / its sides.

vec4 floor_map_at(vec2 spot) {
    return textureLod(floor_map, (spot - shadow_frame.xy) * shadow_frame.zw, 0.0);
}

// The share of its light that the floor keeps, in a map from kernels/metaballs/lighting.cl.
float unshaded_at(vec2 spot) {
    return floor_map_at(spot).r;
}
