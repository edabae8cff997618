// Water: the basin's tiles, bent by the surface and dimmed by the way through it, under a reflection and foam.
// `tint` is what a box's height of it lets through. Where that is white and the water is thin, it is foam.

#include "common/finish.glsl"
#include "particles/basin.glsl"

layout(early_fragment_tests) in;

in vec3 from_eye;
in vec3 smooth_normal;
centroid in vec3 tint;
centroid in vec3 light; // Openness, lamplight and thickness.
centroid in vec4 second_hit;
out vec4 color;

const vec3 SUN = normalize(vec3(0.3, 0.66, -0.7)); // Where the first view sees it glitter.

void main() {
    const vec3 place = eye + from_eye;
    const vec3 view = normalize(from_eye);
    const vec2 ripple = (floor_map_at(place.xz).ba - 0.5) * max(smooth_normal.y, 0.0);
    // Level water is drawn smoother than its particles are.
    const vec3 normal = normalize(
        smooth_normal +
        vec3(-ripple.x, (SOFTWARE_RENDERER == 1 ? 0.2 : 0.8) * smoothstep(0.7, 1.0, smooth_normal.y), -ripple.y) * 1.4);

    const vec3 ray = refract(view, normal, 1.0 / WATER_INDEX) + 1e-7;
    const vec3 to_walls = (mix(low, high + vec3(0.0, 1e6, 0.0), step(0.0, ray)) - place) / ray;
    const float to_wall = min(to_walls.x, min(to_walls.y, to_walls.z));
    const vec3 inward = -sign(ray) * step(to_walls, vec3(to_wall));
    const vec3 behind = lining_at(clamp(place + ray * to_wall, low, high), inward);

    const float way = min(second_hit.w, max(to_wall, 0.0)) / high.y;
    const vec3 passed = pow(tint + 0.002, vec3(0.16 + 1.2 * way));
    const vec3 body = behind * passed + tint * (0.3 * way / (0.6 + way));

    const vec3 mirrored = reflect(view, normal);
    const float edge = 1.0 - abs(dot(view, normal));
    const float fresnel = 0.035 + 0.7 * edge * edge * edge * edge;
    const float off_sun = 1.0 - dot(mirrored, SUN);
    const vec3 shine = studio_lamps(mirrored, 0.12, light.y) + 0.05 + 90.0 / (1.0 + 6e5 * off_sun * off_sun);

    const float foam = smoothstep(0.08, 0.9, tint.r) * (1.0 - 0.7 * light.z);
    const float foam_light = 0.7 * light.x * light.x + 0.15 + 1.7 * max(dot(normal, KEY_LAMP), 0.0) * light.y;
    color = vec4(finish(mix(mix(body, vec3(0.62, 0.86, 1.0) * foam_light, 0.5 * foam), shine, fresnel)), 1.0);
}
