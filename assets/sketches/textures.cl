// Procedural textures: one pattern laid over another, then lit as if brightness were height.
//
// @param choice base = worley {perlin, smoothed, worley, checkerboard}      The coarse pattern.
// @param choice overlay = perlin {perlin, smoothed, worley, checkerboard}   The fine one.
// @param float scale = 3 [0.5, 40] log    Features from the centre to the top edge.
// @param float detail = 4 [1, 20] log     How much finer the overlay is.
// @param float blend = 0.22 [0, 1]         How strongly it shows.
// @param float relief = 0.7 [0, 2]       The height of the bumps. The lamp circles, or follows the right button.
// @param color low = #f0a428              The colour of the valleys.
// @param color high = #0f6a7c             The colour of the peaks.

// From 0 to 1. Both choices list the patterns in the same order.
INLINE float pattern(int kind, float2 at, uint seed) {
    switch (kind) {
    case BASE_PERLIN:
        return 0.5f + 0.7f * perlin_noise(at.x, at.y, seed);
    case BASE_SMOOTHED:
        return 0.5f + 0.5f * smooth_noise(at.x, at.y, seed);
    case BASE_WORLEY:
        return 1 - worley_noise(at.x, at.y, seed);
    default:
        return ((int)floor(at.x) + (int)floor(at.y)) & 1;
    }
}

INLINE float height(Sketch s, Params p, float2 at) {
    const float under = pattern(p.base, at * p.scale, s.seed);
    const float over = pattern(p.overlay, at * p.scale * p.detail, s.seed + 1);
    const float overlaid = under < 0.5f ? 2 * under * over : 1 - 2 * (1 - under) * (1 - over);
    return mix(under, overlaid, p.blend);
}

#define PROGRESSIVE 4

// The surface's normal and its height, which the moving lamp does not change.
INLINE float4 sample(Sketch s, Params p) {
    const float here = height(s, p, s.position);
    const float2 rise = (float2)(height(s, p, s.position + (float2)(s.pixel_width, 0)),
                                 height(s, p, s.position + (float2)(0, s.pixel_width))) -
                        here;
    return (float4)(fast_normalize((float3)(-rise * p.relief / (p.scale * s.pixel_width), 1)), here);
}

float3 pixel(Sketch s, Params p) {
    const float4 surface = state(s, 1, s.pixel);
    const float2 lamp = s.mouse_down ? s.mouse : 2 * rainbow(0.1f * s.time).xz - 1;
    const float3 to_lamp = (float3)(lamp - s.position, 1.6f);
    const float facing = max(dot(surface.xyz, to_lamp), 0.0f) * rsqrt(dot(to_lamp, to_lamp));
    const float gloss = 1 / (1 + 90 * (1 - facing));
    const float3 color = mix(p.low, p.high * (0.3f + 1.6f * surface.w), ramp(0.24f, 0.36f, surface.w));
    return sqrt(color * (0.05f + 1.2f * facing * facing * facing + gloss) + 0.7f * gloss * gloss);
}
