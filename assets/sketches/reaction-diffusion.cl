// Gray-Scott reaction-diffusion. Chemical B eats A (A + 2B → 3B); A is fed in, B is drained, and both spread.
// Hold the right button to add B.
//
// @param float feed = 0.037 [0.01, 0.08]      How fast A is supplied.
// @param float kill = 0.06 [0.045, 0.07]      How fast B is removed.
// @param float variation = 0.6 [0, 1]         Lets those drift across the canvas, so that several patterns meet.

#define PASSES 1
#define REPEATS BY_TIER(5, 10, 32, 40)       // The reaction needs many small steps.
#define SIZE BY_TIER(1.0f, 1.0f, 2.0f, 2.0f) // Of the pattern. A slower reaction lets the chemicals spread further.

INLINE float2 chemicals(Sketch s, int right, int up) {
    return state(s, 1, s.pixel + (int2)(right, up)).xy;
}

float4 pass1(Sketch s, Params p) {
    if (s.frame == 0) {
        const float blots = perlin_noise(s.pixel.x / (14 * SIZE), s.pixel.y / (14 * SIZE), s.seed);
        return (float4)(1, blots > 0.38f ? 0.5f : 0, 0, 0);
    }
    const float2 here = chemicals(s, 0, 0);
    const float2 spread =
        chemicals(s, -1, 0) + chemicals(s, 1, 0) + chemicals(s, 0, -1) + chemicals(s, 0, 1) - 4 * here;
    const float eaten = here.x * here.y * here.y;
    const float feed = p.feed + p.variation * 0.01f * s.position.y;
    const float kill = p.kill + p.variation * (0.002f * s.position.x + 0.0025f * s.position.y);
    const float2 reaction = (float2)(feed * (1 - here.x) - eaten, eaten - (feed + kill) * here.y);
    const float2 next = here + (float2)(0.21f, 0.105f) * spread + reaction / (SIZE * SIZE);
    const bool brushed = s.mouse_down && fast_distance(s.position, s.mouse) < 6 * SIZE * s.pixel_width;
    return (float4)(next.x, brushed ? 0.5f : next.y, 0, 0);
}

// B stands up from the canvas as wet, glossy ridges, which shade the ground on one side.
float3 pixel(Sketch s, Params p) {
    const float2 here = chemicals(s, 0, 0);
    const float2 rise =
        SIZE * (float2)(chemicals(s, 1, 0).y - chemicals(s, -1, 0).y, chemicals(s, 0, 1).y - chemicals(s, 0, -1).y);
    const float facing = (0.75f + 3.3f * (rise.x - rise.y)) * rsqrt(1 + 50 * dot(rise, rise));
    const float gloss = ramp(0.93f, 1.01f, facing);
    const float3 hue = rainbow(0.76f + 0.6f * here.y + 0.17f * s.position.x - 0.07f * s.position.y);
    const float3 ground = (float3)(0.02f, 0.03f, 0.07f) + (float3)(0.07f, 0.05f, 0.16f) * (1 - here.x);
    const float3 ridge = hue * (0.12f + 0.95f * facing) + 0.45f * gloss * gloss;
    return mix(ground, ridge, ramp(0.08f, 0.17f, here.y));
}
