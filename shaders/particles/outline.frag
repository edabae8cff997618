#include "common/finish.glsl"

out vec4 color;

void main() {
    color = vec4(finish(vec3(0.11, 0.13, 0.18)), 1.0);
}
