// The floor of a box, and its two walls that are furthest from the eye: one instance for each.

#include "common/studio.glsl"

uniform mat4 view_projection;
uniform vec3 low;
uniform vec3 high;

out vec3 place;
flat out vec3 inward;

void main() {
    const vec3 axis = vec3(equal(ivec3(gl_InstanceID), ivec3(0, 1, 2)));
    const vec3 far_side = step(eye, (low + high) / 2.0) * vec3(1.0, 0.0, 1.0);
    place = mix(low, high, axis * far_side + axis.zxy * (gl_VertexID & 1) + axis.yzx * (gl_VertexID >> 1));
    inward = axis * (1.0 - 2.0 * far_side);
    const bool is_seen_from_inside = dot(eye - place, inward) > 0.0;
    gl_Position = is_seen_from_inside ? view_projection * vec4(place, 1.0) : vec4(0.0);
}
