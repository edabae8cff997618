// Anti-aliasing for a software renderer: where brightness jumps, a pixel is blended with its four neighbours.

layout(binding = 0) uniform sampler2D scene;

out vec4 color;

const float FAINTEST_EDGE = 0.04;
const float STRONGEST_BLEND = 0.55;

vec3 pixel_at(int x, int y) {
    return texelFetch(scene, clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), textureSize(scene, 0) - 1), 0).rgb;
}

void main() {
    const vec3 centre = pixel_at(0, 0);
    const vec3 around = (pixel_at(-1, 0) + pixel_at(1, 0) + pixel_at(0, -1) + pixel_at(0, 1)) / 4.0;
    const float jump = abs(dot(around - centre, vec3(0.3, 0.5, 0.2)));
    color = vec4(mix(centre, around, STRONGEST_BLEND * min(jump / FAINTEST_EDGE, 1.0)), 1.0);
}
