// Reads the textures that kernels/terrain/sky.cl and tiles.cl paint.

layout(binding = 1) uniform sampler2D sky;

vec3 decode_light(vec3 texel) {
    return texel * texel * BRIGHTEST_LIGHT;
}

// `direction` has unit length. Below the horizon, the sky keeps the horizon's colour.
vec2 sky_uv(vec3 direction) {
    return 0.5 + 0.5 * direction.xz / (direction.y > 0.0 ? 1.0 + direction.y : length(direction.xz) + 1e-6);
}

vec3 sky_light(vec2 uv) {
    return decode_light(textureLod(sky, uv, 0.0).rgb);
}
