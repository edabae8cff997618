// Gray-Scott reaction-diffusion. Chemical B eats A (A + 2B → 3B); A is fed in, B is drained, and both spread.
// Hold the right button to add B.
//
// @param float feed = 0.037 [0.01, 0.08]      How fast A is supplied.
// @param float kill = 0.06 [0.045, 0.07]      How fast B is removed.
// @param float variation = 0.6 [0, 1]         Lets those drift across the canvas, so that several patterns meet.

#define PASSES 1
#define REPEATS (DEVICE_IS_GPU ? 24 : 5) // The reaction needs many small steps.

INLINE float2 chemicals(Sketch s, int right, int up) {
    return state(s, 1, s.pixel + (int2)(right, up)).xy;
}

float4 pass1(Sketch s, Params p) {
    if (s.frame == 0) {
        const float blots = perlin_noise(s.pixel.x / 14.0f, s.pixel.y / 14.0f, s.seed);
        return (float4)(1, blots > 0.38f ? 0.5f : 0, 0, 0);
    }
    const float2 here = chemicals(s, 0, 0);
    const float2 spread =
        chemicals(s, -1, 0) + chemicals(s, 1, 0) + chemicals(s, 0, -1) + chemicals(s, 0, 1) - 4 * here;
    const float eaten = here.x * here.y * here.y;
    const float feed = p.feed + p.variation * 0.01f * s.position.y;
    const float kill = p.kill + p.variation * (0.002f * s.position.x + 0.0025f * s.position.y);
    const float2 next =
        here + (float2)(0.21f, 0.105f) * spread + (float2)(feed * (1 - here.x) - eaten, eaten - (feed + kill) * here.y);
    const bool brushed = s.mouse_down && fast_distance(s.position, s.mouse) < 6 * s.pixel_width;
    return (float4)(next.x, brushed ? 0.5f : next.y, 0, 0);
}

float3 pixel(Sketch s, Params p) {
    const float amount = chemicals(s, 0, 0).y;
    const float slope = chemicals(s, 1, -1).y - chemicals(s, -1, 1).y;
    const float3 hue = rainbow(0.72f + 0.9f * amount + 0.14f * s.position.x);
    return mix((float3)(0.04f, 0.05f, 0.1f), hue, smoothstep(0.05f, 0.3f, amount)) * (0.9f + 3.5f * slope);
}
