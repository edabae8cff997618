// A vertex as the kernels left it. kernels/metaballs/geometry.cl packs the normals, and second_hits.cl finds where the
// ray from the eye goes next, if MIRRORS or REFRACTS is 1.

#include "common/studio.glsl"
#include "metaballs/octahedron.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 octahedron;
layout(location = 2) in vec3 baked_light;
layout(location = 3) in vec3 root_color;
layout(location = 4) in vec3 hit_position;
layout(location = 5) in vec2 hit_octahedron;
layout(location = 6) in vec4 mirrored;

uniform mat4 view_projection;
uniform mat4 placement;
uniform vec3 color;
uniform int has_colors;

out vec3 from_eye;
out vec3 smooth_normal;
centroid out vec3 tint;
centroid out vec3 light;
// For a mirror: the light from the part of the surface that it shows, and how much of the studio that hides.
// For a clear solid: the normal where the ray leaves it, and the metres to there.
centroid out vec4 second_hit;

vec3 placed_normal(vec2 spot) {
    return normalize(mat3(placement) * unfold_octahedron(spot));
}

void main() {
    const vec4 placed = placement * vec4(position, 1.0);
    smooth_normal = placed_normal(octahedron);
    from_eye = placed.xyz - eye;
    tint = has_colors != 0 ? root_color * root_color : color;
    light = baked_light;
    gl_Position = view_projection * placed;

    second_hit = vec4(0.0);
#if MIRRORS
    second_hit = mirrored * vec4(has_colors != 0 ? vec3(1.0) : color, 1.0);
#elif REFRACTS
    second_hit = vec4(placed_normal(hit_octahedron), length(mat3(placement) * (hit_position - position)));
#endif
}
