// The Mandelbrot and Julia sets: the points whose orbit under z → z² + c never escapes.
// `real` is a double where the device has them, which allows a zoom of about 10^12 instead of 10^5.
//
// @param choice set = mandelbrot {mandelbrot, julia}   Whether the pixel gives c or the first z.
// @param float c_real = -0.7454 [-2, 1] if=set:julia   The Julia set's constant.
// @param float c_imaginary = 0.113 [-1.5, 1.5] if=set:julia   Its imaginary part.
// @param int iterations = 120 [10, 20000] log gpu=1500   Orbits that last this long count as inside.
// @param float cycling = 0.03 [0, 1]                   How fast the colours move.

#define ESCAPE 1000 // Far larger than 4, so that the fractional count below is smooth.

float3 pixel(Sketch s, Params p) {
    const real2 here = s.precise_position * (real)1.2f;
    const real2 c = p.set == SET_JULIA ? (real2)(p.c_real, p.c_imaginary) : here - (real2)(0.7f, 0);
    real x = p.set == SET_JULIA ? here.x : 0;
    real y = p.set == SET_JULIA ? here.y : 0;
    int n = 0;
    for (; n < p.iterations && x * x + y * y < ESCAPE; ++n) {
        const real next_x = x * x - y * y + c.x;
        y = 2 * x * y + c.y;
        x = next_x;
    }
    if (n == p.iterations) {
        return (float3)(0.01f, 0.01f, 0.03f);
    }
    const float count = fmax(n + 1 - native_log2(native_log2((float)(x * x + y * y))), 0.0f);
    return rainbow(0.42f + 0.16f * sqrt(count) + p.cycling * s.time) * fmin(0.12f + count / 9, 1.0f);
}
