// One material of the surface, chosen by a define: CHROME, GLASS, WAX, NORMALS, PAPER or INK.

#include "common/finish.glsl"
#include "common/studio.glsl"

layout(early_fragment_tests) in;

in vec3 from_eye;
in vec3 smooth_normal;
in vec3 tint;
in vec3 light; // Openness, lamplight and thickness, from kernels/metaballs/lighting.cl.
out vec4 color;

// The studio, with a bright floor under a dark horizon: the contrast is what makes a mirror read as one.
vec3 surroundings(vec3 direction, float roughness) {
    const float floor_glow = smoothstep(0.02, -0.12 - roughness, direction.y) * (1.05 + direction.y);
    const float band = smoothstep(0.0, 0.1 + roughness, direction.y) * smoothstep(0.75, 0.1, direction.y);
    return studio_reflection(direction, roughness) * mix(0.45, 1.0, light.y) + floor_glow * vec3(0.2, 0.22, 0.3) +
           band * (0.55 + 0.4 * direction.x) * vec3(0.9, 0.95, 1.1);
}

vec3 shade(vec3 view, vec3 normal) {
    const float openness = light.x;
    const float lamplight = light.y;
    const float thickness = light.z;
    const float edge = 1.0 - abs(dot(view, normal));
    const float fresnel = edge * edge * edge * edge;
#if defined(CHROME)
    const vec3 mirrored = surroundings(reflect(view, normal), 0.0);
    // Where the sky is hidden, the metal mirrors more of itself.
    return mix(tint, vec3(1.0), fresnel) * mix(tint * 0.3, mirrored + 0.05, openness * openness);
#elif defined(GLASS)
    // The far side is taken to bend a ray as much again, as a ball's does.
    const vec3 through = normalize(2.0 * refract(view, normal, 0.72) - view);
    const vec3 filtered = mix(sqrt(tint), tint * tint, thickness);
    const float focus = max(dot(through, KEY_LAMP) * 0.5 + 0.5, 0.0);
    const vec3 inner = surroundings(through, 0.04) * 1.3 + 0.1 + 3.0 * lamplight * focus * focus * focus * focus;
    return mix(filtered * inner, surroundings(reflect(view, normal), 0.0) * openness * 2.0, 0.06 + 0.9 * fresnel);
#elif defined(WAX)
    // Light wraps around wax, and shines through it, deepened in colour, where it is thin.
    const float wrapped = max(dot(normal, KEY_LAMP) + 0.35, 0.0) / 1.35;
    const vec3 lit = wrapped * wrapped * lamplight * vec3(1.35, 1.22, 1.05) +
                     openness * (0.55 + 0.45 * normal.y) * vec3(0.17, 0.2, 0.28);
    const vec3 glow = tint * tint * (0.05 + 0.3 * (1.0 - thickness) * (0.35 + edge)) * openness;
    return tint * (lit + glow) + studio_reflection(reflect(view, normal), 0.12) * (0.035 + 0.4 * fresnel) * lamplight;
#elif defined(NORMALS)
    const vec3 coded = normal * 0.5 + 0.5;
    return coded * coded;
#elif defined(PAPER)
    return tint * (0.035 + 0.025 * normal.y);
#else
    return (tint + 0.1) * (0.75 + 0.55 * dot(normal, KEY_LAMP));
#endif
}

void main() {
#if FLAT
    const vec3 normal = normalize(cross(normalize(dFdx(from_eye)), normalize(dFdy(from_eye))));
#else
    const vec3 normal = normalize(gl_FrontFacing ? smooth_normal : -smooth_normal);
#endif
    color = vec4(finish(shade(normalize(from_eye), normal)), 1.0);
}
