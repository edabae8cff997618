// A sketch returns a colour for each pixel. Change something, save, and watch.
// Each @param line makes a control in the panel and a field of `p`.
//
// @param float rings = 5 [1, 30]    Rings from the centre to the top edge.
// @param color tint = #40a0ff       Their colour.

float3 pixel(Sketch s, Params p) {
    // s.position is 0 at the centre and 1 at the top; s.time is in seconds.
    const float wobble = 0.2f * perlin_noise(2 * s.position.x, 2 * s.position.y + s.time, s.seed);
    const float distance = length(s.position) + wobble;
    const float wave = rainbow(distance * p.rings - s.time).x;
    return sqrt(p.tint * wave); // Colour parameters are linear; the root brings them to the screen's scale.
}
