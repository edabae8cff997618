// The splatted light over the studio.

#include "common/backdrop.glsl"
#include "common/finish.glsl"

layout(binding = 0) uniform sampler2D light;

in vec2 uv;
in vec3 corner_light;
out vec4 color;

void main() {
    const vec3 behind = SOFTWARE_RENDERER == 1 ? corner_light : backdrop(uv);
    color = vec4(finish(behind + texelFetch(light, ivec2(gl_FragCoord.xy), 0).rgb), 1.0);
}
