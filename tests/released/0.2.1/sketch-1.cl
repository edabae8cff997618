// A sketch returns a colour for each pixel.
// Change something, save, and watch.
//
// Each @param line makes a control, and a field of `p`.
// @param float rings = 5 [1, 30]   Rings from the centre to the top.
// @param color tint = #40a0ff      Their colour.

float3 pixel(Sketch s, Params p) {
    // A position is 0 at the centre and 1 at the top.
    const float2 at = 2 * s.position;
    const float wobble = perlin_noise(at.x, at.y + s.time, s.seed);
    const float distance = length(s.position) + 0.2f * wobble;
    const float wave = rainbow(distance * p.rings - s.time).x;
    // Colours are linear; the root brings them to the screen's scale.
    return sqrt(p.tint * wave);
}
