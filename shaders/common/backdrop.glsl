// The studio as the camera sees it.

#include "common/studio.glsl"

uniform mat4 screen_to_direction;
uniform float focal_pixels;

const float LINES_PER_RADIUS = 5.0;
const float LINE_STRENGTH = SOFTWARE_RENDERER == 1 ? 0.0 : 0.22; // Lines need every pixel.

// Not of unit length.
vec3 direction_at(vec2 uv) {
    return mat3(screen_to_direction) * vec3(uv * 2.0 - 1.0, 1.0);
}

vec3 backdrop(vec2 uv) {
    const vec3 direction = normalize(direction_at(uv));
    const vec2 spot = floor_spot(eye, direction);

    const float lines_per_metre = LINES_PER_RADIUS * pool.w;
    const float descent = max(-direction.y, 1e-4);
    const float pixel = abs(eye.y - pool.y) * lines_per_metre / (focal_pixels * descent * sqrt(descent));
    const vec2 to_lines = 0.5 - abs(fract(spot * lines_per_metre) - 0.5);
    const float line = clamp(1.0 - min(to_lines.x, to_lines.y) / (pixel + 0.004), 0.0, 1.0);

    // A halo on the wall lifts the subject from it.
    const vec2 off_centre = uv - vec2(0.5, 0.55);
    const float halo = 1.0 / (1.0 + 4.0 * dot(off_centre, off_centre));
    return wall_light * (0.25 + 2.0 * halo * halo) + floor_light * pool_at(spot) * (1.0 + LINE_STRENGTH * line);
}
