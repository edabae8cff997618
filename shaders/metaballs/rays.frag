// What the rays gathered, over the studio. The texture holds the square roots of light, and opacity.

#include "common/backdrop.glsl"
#include "common/finish.glsl"

layout(binding = 0) uniform sampler2D gathered;

in vec2 uv;
in vec3 corner_light;
out vec4 color;

const float LAMP_BRIGHTNESS = 2.6;

void main() {
    const vec4 seen = texelFetch(gathered, ivec2(gl_FragCoord.xy), 0);
    const vec3 behind = SOFTWARE_RENDERER == 1 ? corner_light : backdrop(uv);
    color = vec4(finish(seen.rgb * seen.rgb * LAMP_BRIGHTNESS + behind * (1.0 - seen.a)), 1.0);
}
