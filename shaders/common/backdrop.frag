#include "common/backdrop.glsl"
#include "common/finish.glsl"

layout(early_fragment_tests) in;

in vec2 uv;
out vec4 color;

void main() {
    color = vec4(finish(backdrop(uv)), 1.0);
}
