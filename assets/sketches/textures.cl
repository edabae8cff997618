// Procedural textures: one pattern laid over another, then lit as if brightness were height.
//
// @param choice base = worley {perlin, smoothed, worley, checkerboard}      The coarse pattern.
// @param choice overlay = perlin {perlin, smoothed, worley, checkerboard}   The fine one.
// @param float scale = 3 [0.5, 40] log    Features from the centre to the top edge.
// @param float detail = 5 [1, 20] log     How much finer the overlay is.
// @param float blend = 0.3 [0, 1]         How strongly it shows.
// @param float relief = 0.45 [0, 2]       The height of the bumps. The lamp circles, or follows the right button.
// @param color low = #f2b134              The colour of the valleys.
// @param color high = #14465a             The colour of the peaks.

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

// The first pass keeps the heights, so that the second can take slopes from its neighbours.
#define PASSES 1

float4 pass1(Sketch s, Params p) {
    return s.still == 0 ? height(s, p, s.position) : state(s, 1, s.pixel);
}

float3 pixel(Sketch s, Params p) {
    const int2 inner = min(s.pixel, s.size - 2);
    const float here = state(s, 1, inner).x;
    const float2 rise = (float2)(state(s, 1, inner + (int2)(1, 0)).x, state(s, 1, inner + (int2)(0, 1)).x) - here;
    const float3 normal = fast_normalize((float3)(-rise * p.relief / (p.scale * s.pixel_width), 1));
    const float2 lamp = s.mouse_down ? s.mouse : 2 * rainbow(0.1f * s.time).xz - 1;
    const float facing = fmax(dot(normal, fast_normalize((float3)(lamp - s.position, 1.1f))), 0.0f);
    const float gloss = fmax(facing * 25 - 24, 0.0f);
    return sqrt(mix(p.low, p.high, smoothstep(0.1f, 0.6f, here)) * (0.08f + 1.3f * facing * facing) +
                0.2f * gloss * gloss);
}
