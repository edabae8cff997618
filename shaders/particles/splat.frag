// The splatted light over the studio.

#include "common/backdrop.glsl"
#include "common/finish.glsl"

layout(binding = 0) uniform sampler2D light;

in vec2 uv;
out vec4 color;

void main() {
    color = vec4(finish(backdrop(uv) + texelFetch(light, ivec2(gl_FragCoord.xy), 0).rgb), 1.0);
}
