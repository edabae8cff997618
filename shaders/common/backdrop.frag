#include "common/backdrop.glsl"
#include "common/finish.glsl"

layout(early_fragment_tests) in;

in vec2 uv;
in vec3 corner_color;
out vec4 color;

void main() {
    color = vec4(SOFTWARE_RENDERER == 1 ? corner_color : finish(backdrop(uv)), 1.0);
}
