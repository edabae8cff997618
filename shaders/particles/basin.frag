#include "common/finish.glsl"
#include "particles/basin.glsl"

layout(early_fragment_tests) in;

in vec3 place;
flat in vec3 inward;
out vec4 color;

void main() {
    color = vec4(finish(lining_at(place, inward)), 1.0);
}
