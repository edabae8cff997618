// The splatted light over the studio. Each pixel's light is shared by a square of DOT pixels.

#include "common/backdrop.glsl"
#include "common/finish.glsl"

layout(binding = 0) uniform sampler2D light;

in vec2 uv;
in vec3 corner_light;
out vec4 color;

void main() {
    const vec3 behind = SOFTWARE_RENDERER == 1 ? corner_light : backdrop(uv);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < DOT * DOT; ++i) {
        const ivec2 pixel = ivec2(gl_FragCoord.xy) + ivec2(i % DOT, i / DOT) - DOT / 2;
        sum += texelFetch(light, clamp(pixel, ivec2(0), textureSize(light, 0) - 1), 0).rgb;
    }
    color = vec4(finish(behind + sum / (DOT * DOT)), 1.0);
}
