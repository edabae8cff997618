// A galaxy from Sérsic's law: brightness falls as exp(-b (r / R)^(1/n)), where half of the light lies within R.
// An index n of 1 is a spiral's disc, and 4 is an elliptical galaxy or a bulge.
//
// @param float index = 2.2 [0.5, 8]               The bulge's Sérsic index.
// @param float bulge_radius = 0.16 [0.02, 1] log  Half of the bulge's light lies within this.
// @param float disc_radius = 0.6 [0.1, 2] log     Likewise for the disc, whose index is 1.
// @param float inclination = 52 [0, 85] unit=°    0 is face on.
// @param int arms = 2 [0, 6]                      Spiral arms in the disc.
// @param float dust = 0.7 [0, 1]                  How dark the lanes along the arms are.
// @param float exposure = 0.5 [0.02, 10] log      The brightness at those radii.

#define PROGRESSIVE 6
#define WINDING 2.7f // Radians that an arm turns while its distance grows e times.

INLINE float sersic(float radius, float half_light_radius, float index) {
    const float b = 2 * index - 1.0f / 3 + 4 / (405 * index); // Ciotti and Bertin's series.
    return native_exp(-b * (native_exp(native_log(radius / half_light_radius) / index) - 1));
}

INLINE float2 turn(float2 at, float2 by) {
    return (float2)(at.x * by.x - at.y * by.y, at.x * by.y + at.y * by.x);
}

// One star in each cell of a grid: a few are bright and most are faint.
INLINE float3 stars(float2 at, float radius, uint seed) {
    const Coordinate x = coordinate(at.x);
    const Coordinate y = coordinate(at.y);
    const uint key = lattice_hash(x.cell, y.cell, seed);
    const float3 random = random_float3(key, 0);
    const float2 away = ((float2)(x.fraction, y.fraction) - 0.2f - 0.6f * random.xy) / radius;
    const float glow = 1 / (1 + dot(away, away));
    const float3 tint = mix((float3)(1, 0.7f, 0.45f), (float3)(0.6f, 0.75f, 1.2f), random_float(key, 3));
    return tint * (glow * glow * glow * random.z / (1.03f - random.z));
}

INLINE float4 sample(Sketch s, Params p) {
    const float2 turned = turn(s.position, (float2)(0.92f, -0.39f));
    const float2 in_disc = turned / (float2)(1, native_cos(radians(p.inclination)));
    const float radius = fast_length(in_disc) + 1e-4f;

    // Unwinding the disc makes its arms straight, and noise taken there is drawn out along them.
    const float angle = -WINDING * native_log(radius + 0.05f);
    const float2 unwound = turn(in_disc, (float2)(native_cos(angle), native_sin(angle)));
    const float streaks = fractal_noise(4 * unwound.x, 4 * unwound.y, s.seed, 3, 0.6f);
    const float clumps = fractal_noise(11 * in_disc.x, 11 * in_disc.y, s.seed + 1, 4, 0.75f);
    const float2 direction = fast_normalize(turn(unwound, (float2)(1, 0.9f * streaks + 0.5f * clumps)) + 1e-6f);
    float2 wave = (float2)(1, 0);
    for (int arm = 0; arm < p.arms; ++arm) {
        wave = turn(wave, direction);
    }
    const float crest = 0.5f + 0.5f * wave.x;
    const float arm = mix(0.3f, crest * crest * crest, ramp(0.08f, 0.4f, radius));
    const float lane = ramp(0.25f, 1.5f, 0.7f * wave.y + 0.3f * wave.x + 2.4f * (streaks + clumps));

    const float3 old_stars = (float3)(0.26f, 0.19f, 0.17f) * (1 + 1.5f * streaks) / (0.4f + 2 * radius * radius);
    const float3 young_stars = (float3)(0.2f, 0.45f, 1.25f) * (0.04f + 1.5f * arm) * fmax(1 + 3.5f * clumps, 0.1f);
    const float3 nebulae = (float3)(7, 0.9f, 2.2f) * arm * ramp(0.14f, 0.34f, clumps);
    const float3 clusters = stars(70 * turned, 0.2f, s.seed) * (0.1f + arm);
    const float3 disc =
        sersic(radius, p.disc_radius, 1) * (old_stars + ramp(0, 0.6f, radius) * (young_stars + nebulae + clusters));
    const float3 bulge =
        sersic(fast_length(turned * (float2)(1, 1.3f)) + 1e-4f, p.bulge_radius, p.index) * (float3)(2.4f, 1.55f, 0.75f);
    const float3 dimming = 1 + p.dust * lane * ramp(0.04f, 0.25f, radius) * (float3)(2, 3.6f, 5.5f); // Dust reddens.
    const float3 light = p.exposure * (disc + bulge) / (dimming * dimming) +
                         0.02f * stars(31 * s.position, 0.09f, s.seed + 1) +
                         0.3f * stars(5 * s.position, 0.02f, s.seed + 2);
    return (float4)(sqrt(light / (1 + light)), 0);
}

float3 pixel(Sketch s, Params p) {
    return state(s, 1, s.pixel).xyz;
}
