// What water mirrors: the sky and the sun, in small waves.

uniform vec3 to_sun;
uniform vec3 sunlight;
uniform vec3 ripple_origin; // The eye's x and z within RIPPLE_PERIOD, and the time.

vec3 rippled_reflection() {
    // Whole numbers of waves fit in the period, so that the pattern does not jump when the eye wraps around.
    const mat4x2 waves = mat4x2(97, 31, -53, 139, 211, -167, -29, -331) * (6.2831853 / RIPPLE_PERIOD);
    const vec4 phases = (from_eye.xz + ripple_origin.xy) * waves + ripple_origin.z * vec4(2, 3, 4, 5);
    const vec4 bent = sin(phases + 1.5 * sin(phases.yzwx));
    const float range = length(from_eye);
    const float nearness = 1.0 / (1.0 + range * range / (400.0 * 400.0)); // Waves under a pixel would flicker.
    const vec2 tilt = (bent.xy + bent.zw) * 0.03 * nearness * nearness;
    const vec3 mirrored = reflect(from_eye / range, normalize(vec3(tilt.x, 1.0, tilt.y)));
    const float glint = 1.0 / (1.0 + 150.0 * (1.0 - dot(mirrored, to_sun)));
    return mix(sky_light(sky_uv(mirrored)), haze.rgb, 0.5) + sunlight * 4.0 * glint * glint;
}
