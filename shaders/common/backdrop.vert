// Covers the target with a coarse grid at the far plane. A software renderer cannot afford the backdrop for each
// pixel, so there it is worked out at the grid's corners.

#include "common/backdrop.glsl"
#include "common/finish.glsl"

out vec2 uv;
out vec3 floor_ray; // Where this pixel meets the floor is xy / z.
out vec3 corner_light;
out vec3 corner_color;

void main() {
    uv = vec2(gl_VertexID >> 1, gl_InstanceID + (gl_VertexID & 1)) / vec2(BACKDROP_COLUMNS, BACKDROP_ROWS);
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
    const vec3 direction = direction_at(uv);
    const float height = eye.y - pool.y;
    floor_ray = height > 0.0 ? vec3(direction.xz * height - eye.xz * direction.y, -direction.y) : vec3(1.0, 1.0, 0.0);
    corner_light = backdrop(uv);
    corner_color = finish(corner_light);
}
