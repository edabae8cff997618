#include "common/finish.glsl"
#include "terrain/sky.glsl"

layout(early_fragment_tests) in;

in vec2 uv;
out vec4 color;

void main() {
    color = vec4(finish(sky_light(uv)), 1.0);
}
