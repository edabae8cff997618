// From 0 to 1 and as even as can be over any patch of pixels: Martin Roberts's R2 sequence.
float dither(vec2 pixel) {
    return fract(dot(pixel, vec2(0.7548777, 0.5698403)));
}
