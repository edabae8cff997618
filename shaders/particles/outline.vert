// The twelve edges of a box, as lines.

uniform mat4 view_projection;
uniform vec3 low;
uniform vec3 high;

void main() {
    const int axis = gl_VertexID / 8;
    const vec3 corner = vec3(gl_VertexID & 1, gl_VertexID >> 1 & 1, gl_VertexID >> 2 & 1);
    gl_Position = view_projection * vec4(mix(low, high, axis == 0 ? corner : axis == 1 ? corner.zxy : corner.yzx), 1.0);
}
