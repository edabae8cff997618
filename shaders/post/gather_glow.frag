// Bloom's first step on a software renderer, which has only screen colours: the bright ones, at a quarter of the size.

layout(binding = 0) uniform sampler2D scene;

in vec2 uv;
out vec4 color;

const float DARKEST_GLOWING = 0.16;

#define FOUR_PIXELS_AT(x, y) textureOffset(scene, uv, ivec2(x, y))

void main() {
    const vec4 sum = FOUR_PIXELS_AT(-1, -1) + FOUR_PIXELS_AT(1, -1) + FOUR_PIXELS_AT(-1, 1) + FOUR_PIXELS_AT(1, 1);
    color = (sum / 4.0 - DARKEST_GLOWING) / (1.0 - DARKEST_GLOWING);
}
