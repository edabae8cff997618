// Adds the bloom and turns light into screen colours.

#include "common/finish.glsl"

layout(binding = 0) uniform sampler2D scene;
layout(binding = 1) uniform sampler2D spread;
uniform float bloom;

in vec2 uv;
out vec4 color;

void main() {
    const vec3 light = mix(texelFetch(scene, ivec2(gl_FragCoord.xy), 0).rgb, texture(spread, uv).rgb, bloom);
    // Less than one level of noise hides the bands in dark gradients.
    const float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    color = vec4(tone_map(light) + dither / 255.0, 1.0);
}
