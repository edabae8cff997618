// One material of the surface, chosen by a define: CHROME, GLASS, WAX, NORMALS, PAPER or INK.

#include "common/finish.glsl"
#include "common/studio.glsl"

layout(early_fragment_tests) in;

in vec3 from_eye;
in vec3 smooth_normal;
in vec3 tint;
in vec3 light; // Openness, lamplight and thickness, from kernels/metaballs/lighting.cl.
out vec4 color;

// The studio as a product photographer would set it up for something shiny: a wall that glows warm on one side and
// cool on the other, a dark horizon, a pale floor and two lamps. That contrast is what makes a mirror read as one.
vec3 surroundings(vec3 direction, float blur) {
    const float up = direction.y;
    const vec3 wall = mix(vec3(1.0, 0.85, 0.75), vec3(0.6, 0.8, 1.15), 0.5 + 0.5 * direction.x);
    const float glow = clamp((up - 0.02) / (0.04 + blur), 0.0, 1.0) * (0.22 + 1.7 * (1.0 - up) * (1.0 - up));
    const float floor_glow = clamp(-1.6 * up, 0.0, 0.6) * (1.35 + up);
    const float lamps = studio_lamp(direction, KEY_LAMP, 0.92, blur) * (1.0 + 6.0 * light.y) +
                        studio_lamp(direction, normalize(vec3(0.85, 0.45, 0.25)), 0.965, blur) * 3.0;
    return wall * (0.04 + (glow + floor_glow) * (0.8 + 0.3 * direction.z)) + lamps;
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
    return mix(tint, vec3(1.0), 0.04 + 0.6 * fresnel) * mirrored * mix(tint * 0.3, vec3(1.0), openness * openness);
#elif defined(GLASS)
    // The far side is taken to bend a ray further the same way, as a ball's does.
    const vec3 through = normalize(3.0 * refract(view, normal, 0.68) - 2.0 * view);
    const vec3 filtered = mix(sqrt(tint), tint * tint, thickness);
    const vec3 inner = (surroundings(through, 0.06) * 1.3 + 0.12) * (1.0 - edge * edge);
    return mix(filtered * inner, surroundings(reflect(view, normal), 0.0) * openness * 1.6, 0.09 + 0.8 * fresnel);
#elif defined(WAX)
    // Light wraps around wax, and shines through it, deepened in colour, where it is thin.
    const float wrapped = max(dot(normal, KEY_LAMP) + 0.35, 0.0) / 1.35;
    const vec3 lit = wrapped * wrapped * lamplight * vec3(1.35, 1.22, 1.05) +
                     openness * (0.55 + 0.45 * normal.y) * vec3(0.17, 0.2, 0.28);
    const vec3 glow = tint * tint * (0.05 + 0.3 * (1.0 - thickness) * (0.35 + edge)) * openness;
    return tint * (lit + glow) + studio_lamp(reflect(view, normal), KEY_LAMP, 0.97, 0.1) * 0.45 * lamplight +
           fresnel * 0.12 * openness;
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
