// A vertex as the kernels left it. kernels/metaballs/geometry.cl packs the normal.

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 octahedron;
layout(location = 2) in vec3 baked_light;
layout(location = 3) in vec3 root_color;

uniform mat4 view_projection;
uniform mat4 placement;
uniform vec3 eye;
uniform vec3 color;
uniform int has_colors;

out vec3 from_eye;
out vec3 smooth_normal;
out vec3 tint;
out vec3 light;

void main() {
    const float z = 1.0 - abs(octahedron.x) - abs(octahedron.y);
    const vec2 folded = (1.0 - abs(octahedron.yx)) * mix(vec2(1.0), vec2(-1.0), lessThan(octahedron, vec2(0.0)));
    const vec4 placed = placement * vec4(position, 1.0);
    smooth_normal = normalize(mat3(placement) * normalize(vec3(z < 0.0 ? folded : octahedron, z)));
    from_eye = placed.xyz - eye;
    tint = has_colors != 0 ? root_color * root_color : color;
    light = baked_light;
    gl_Position = view_projection * placed;
}
