// The kernels have lit the ground already. This blends a tile into its parent, and adds reflections and haze.

#include "common/dither.glsl"
#include "common/finish.glsl"
#include "terrain/sky.glsl"

layout(early_fragment_tests) in;
layout(binding = 0) uniform sampler2DArray tiles;

in vec2 tile_uv;
flat in vec4 tiles_used;
in vec4 haze;
in vec2 shares;
#if INSPECTING || !SOFTWARE_RENDERER
in vec3 from_eye;
#endif
#if INSPECTING
in vec3 normal;
in vec3 tangent;
flat in float level;
#endif

out vec4 color;

#if INSPECTING
#include "terrain/inspect.glsl"
#endif
#if !SOFTWARE_RENDERER
#include "terrain/ripples.glsl"
#endif

// Tiles turn into their parents later than vertices do, which keeps them sharp for longer.
vec4 blended_texel() {
    const vec3 own = vec3(tile_uv, tiles_used.x);
    const vec3 parent = vec3(0.5 * tile_uv + tiles_used.zw, tiles_used.y);
    const float share = max(2.0 * shares.x - 1.0, 0.0);
#if SOFTWARE_RENDERER
    // Fetches are what it spends its time on, so each pixel takes just one of the two.
    return texture(tiles, share > dither(gl_FragCoord.xy) ? parent : own);
#else
    const vec4 texel = texture(tiles, own);
    return share > 0.0 ? mix(texel, textureLod(tiles, parent, 0.0), share) : texel;
#endif
}

void main() {
    const vec4 texel = blended_texel();
    vec3 light = decode_light(texel.rgb);
#if SOFTWARE_RENDERER
    light = mix(light, haze.rgb, texel.a * shares.y);
#else
    if (texel.a > 0.0) {
        light = mix(light, rippled_reflection(), texel.a * shares.y);
    }
#endif
    light = mix(light, haze.rgb, haze.a);
#if INSPECTING
    light = inspect(light);
#endif
    color = vec4(finish(light), 1.0);
}
