// The kernels have lit the ground already. This blends a tile into its parent, and adds reflections and haze.

#include "common/finish.glsl"
#include "terrain/sky.glsl"

layout(early_fragment_tests) in;
layout(binding = 0) uniform sampler2DArray tiles;

in vec4 tile_uv;
flat in vec2 tile_layers;
in vec4 haze;
in vec2 shares;
#if INSPECTING || !SOFTWARE_RENDERER
in vec3 from_eye;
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

void main() {
    const vec4 texel =
        mix(texture(tiles, vec3(tile_uv.xy, tile_layers.x)), texture(tiles, vec3(tile_uv.zw, tile_layers.y)), shares.x);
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
