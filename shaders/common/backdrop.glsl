// The studio's walls and its floor, which has a grid and a pool of light around the origin.

#include "common/studio.glsl"

uniform mat4 screen_to_direction;
uniform vec3 eye_over_floor; // In radii of the pool of light.
uniform float focal_pixels;
uniform vec3 floor_light;

const float LINES_PER_RADIUS = 4.0;
const float LINE_STRENGTH = SOFTWARE_RENDERER == 1 ? 0.0 : 0.5; // Lines need every pixel.

vec3 backdrop(vec2 uv) {
    const vec3 direction = normalize(mat3(screen_to_direction) * vec3(uv * 2.0 - 1.0, 1.0));
    const float descent = max(-direction.y, 1e-4);
    const float range = eye_over_floor.y / descent;
    const vec2 spot = eye_over_floor.xz + direction.xz * range;
    const float pool = step(0.0, range) / (1.0 + dot(spot, spot));

    const float pixel = range * LINES_PER_RADIUS / (focal_pixels * sqrt(descent));
    const vec2 to_lines = 0.5 - abs(fract(spot * LINES_PER_RADIUS) - 0.5);
    const float line = clamp(1.0 - min(to_lines.x, to_lines.y) / (abs(pixel) + 0.004), 0.0, 1.0);
    return studio_walls(direction) + floor_light * pool * pool * (1.0 + LINE_STRENGTH * line);
}
