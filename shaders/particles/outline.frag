#include "common/finish.glsl"

out vec4 color;

void main() {
    color = vec4(finish(vec3(0.2, 0.25, 0.34)), 1.0);
}
