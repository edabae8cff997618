// A galaxy from Sérsic's law: brightness falls as exp(-b (r / R)^(1/n)), where half of the light lies within R.
// An index n of 1 is a spiral's disc, and 4 is an elliptical galaxy or a bulge.
//
// @param float index = 2.5 [0.5, 8]               The bulge's Sérsic index.
// @param float bulge_radius = 0.16 [0.02, 1] log  Half of the bulge's light lies within this.
// @param float disc_radius = 0.6 [0.1, 2] log     Likewise for the disc, whose index is 1.
// @param float inclination = 55 [0, 85] unit=°    0 is face on.
// @param int arms = 2 [0, 6]                      Spiral arms in the disc.
// @param float exposure = 0.5 [0.02, 10] log      The brightness at those radii.

#define PASSES 1

INLINE float sersic(float radius, float half_light_radius, float index) {
    const float b = 2 * index - 1.0f / 3 + 4 / (405 * index); // Ciotti and Bertin's series.
    return native_exp(-b * (native_powr(radius / half_light_radius, 1 / index) - 1));
}

// Nothing moves, so the picture is worked out only after a change.
float4 pass1(Sketch s, Params p) {
    if (s.still > 0) {
        return state(s, 1, s.pixel);
    }
    const float2 turned =
        (float2)(0.92f * s.position.x + 0.39f * s.position.y, 0.92f * s.position.y - 0.39f * s.position.x);
    const float2 in_disc = turned / (float2)(1, cos(radians(p.inclination)));
    const float radius = length(in_disc) + 1e-4f;
    const float clumps = fractal_noise(9 * in_disc.x, 9 * in_disc.y, s.seed, 4, 0.6f);
    const float spiral = 0.5f + 0.5f * cos(p.arms * (atan2(in_disc.y, in_disc.x) - 2.6f * log(radius) + 0.5f * clumps));
    const float arm = mix(0.6f, 0.15f + 1.5f * spiral * spiral, smoothstep(0.08f, 0.35f, radius));
    const float3 disc = sersic(radius, p.disc_radius, 1) * arm * (1 + clumps) * (float3)(0.3f, 0.45f, 0.9f);
    const float3 bulge =
        sersic(length(turned * (float2)(1, 1.3f)) + 1e-4f, p.bulge_radius, p.index) * (float3)(2.2f, 1.5f, 0.8f);
    const float star = pown(random_float(random_key(s.seed, s.index), 0), 2500);
    return (float4)(p.exposure * (disc + bulge) + star, 0);
}

float3 pixel(Sketch s, Params p) {
    const float3 light = state(s, 1, s.pixel).xyz;
    return sqrt(light / (1 + light));
}
