// A triangle of the surface.

#include "common/finish.glsl"
#include "metaballs/materials.glsl"

layout(early_fragment_tests) in;

in vec3 from_eye;
in vec3 smooth_normal;
centroid in vec3 tint;
centroid in vec3 light;
centroid in vec4 second_hit;
out vec4 color;

void main() {
#if FLAT
    const vec3 normal = normalize(cross(normalize(dFdx(from_eye)), normalize(dFdy(from_eye))));
#else
    const vec3 normal = normalize(gl_FrontFacing ? smooth_normal : -smooth_normal);
#endif
    const Spot spot = Spot(eye + from_eye, normalize(from_eye), normal, tint, light.x, light.y, light.z, second_hit);
    color = vec4(finish(shade(spot)), 1.0);
}
