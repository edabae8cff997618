// A pixel of the surface, from the pictures that kernels/metaballs/rasterise.cl has made of it.

#include "common/finish.glsl"
#include "metaballs/materials.glsl"

layout(early_fragment_tests) in;

layout(binding = 1) uniform sampler2D normals;
layout(binding = 2) uniform sampler2D baked_light;
layout(binding = 3) uniform sampler2D root_colors;
uniform mat4 screen_to_direction;
uniform mat4 placement;
uniform vec3 color;

in vec2 uv;
out vec4 result;

void main() {
    const ivec2 pixel = ivec2(gl_FragCoord.xy);
    const vec3 normal = normalize(mat3(placement) * (texelFetch(normals, pixel, 0).xyz - 0.5));
    const vec3 view = normalize(mat3(screen_to_direction) * vec3(uv * 2.0 - 1.0, 1.0));
    const vec3 light = texelFetch(baked_light, pixel, 0).xyz;
    const vec3 root_color = texelFetch(root_colors, pixel, 0).rgb;
    const vec3 tint = HAS_COLORS == 1 ? root_color * root_color : color;
    // No rays have been followed: a mirror shows only the studio, and glass is left as a ball would be.
    const vec4 second_hit =
        REFRACTS == 1 ? vec4(reflect(normal, refract(view, normal, 1.0 / GLASS_INDEX)), light.z) : vec4(0.0);
    const vec3 place = eye + view * distance(eye, vec3(0.0, 1.0, 0.0));
    result = vec4(finish(shade(Spot(place, view, normal, tint, light.x, light.y, light.z, second_hit))), 1.0);
}
