// The studio, with a surface's shadow on its floor.

#include "common/backdrop.glsl"
#include "common/finish.glsl"
#include "metaballs/shadow.glsl"

layout(early_fragment_tests) in;

uniform float shadow_strength;

in vec2 uv;
in vec3 floor_ray;
in vec3 corner_color;
out vec4 color;

void main() {
    const float kept = mix(1.0, unshaded_at(floor_ray.xy / max(floor_ray.z, 1e-9)), shadow_strength);
    color = vec4(SOFTWARE_RENDERER == 1 ? corner_color * sqrt(kept) : finish(backdrop(uv) * kept), 1.0);
}
