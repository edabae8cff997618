// Anti-aliasing for a software renderer: where brightness jumps, a pixel is blended with its four neighbours.

layout(binding = 0) uniform sampler2D scene;

in vec2 uv;
out vec4 color;

const float FAINTEST_EDGE = 0.04;
const float STRONGEST_BLEND = 0.55;

#define PIXEL_AT(x, y) textureOffset(scene, uv, ivec2(x, y)).rgb

void main() {
    const vec3 centre = PIXEL_AT(0, 0);
    const vec3 around = (PIXEL_AT(-1, 0) + PIXEL_AT(1, 0) + PIXEL_AT(0, -1) + PIXEL_AT(0, 1)) / 4.0;
    const float jump = abs(dot(around - centre, vec3(0.3, 0.5, 0.2)));
    color = vec4(mix(centre, around, STRONGEST_BLEND * min(jump / FAINTEST_EDGE, 1.0)), 1.0);
}
