#include "common/finish.glsl"
#include "terrain/sky.glsl"

layout(early_fragment_tests) in;

uniform mat4 screen_to_direction;

in vec2 uv;
out vec4 color;

void main() {
    color = vec4(finish(sky_light(normalize(mat3(screen_to_direction) * vec3(uv * 2.0 - 1.0, 1.0)))), 1.0);
}
