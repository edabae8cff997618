// Adds the bloom and turns light into screen colours.

#include "common/dither.glsl"
#include "common/finish.glsl"

layout(binding = 0) uniform sampler2D scene;
layout(binding = 1) uniform sampler2D spread;
uniform float bloom;

in vec2 uv;
out vec4 color;

void main() {
    const vec3 light = mix(texelFetch(scene, ivec2(gl_FragCoord.xy), 0).rgb, texture(spread, uv).rgb, bloom);
    // Less than one level of noise hides the bands in dark gradients.
    color = vec4(tone_map(light) + (dither(gl_FragCoord.xy) - 0.5) / 255.0, 1.0);
}
