// The Mandelbrot and Julia sets: the points whose orbit under z → z² + c never escapes.
// `real` is a double where the device has them, which allows a zoom of about 10^12 instead of 10^5.
//
// @param choice set = mandelbrot {mandelbrot, julia}   Whether the pixel gives c or the first z.
// @param float c_real = -0.7454 [-2, 1] if=set:julia   The Julia set's constant.
// @param float c_imaginary = 0.113 [-1.5, 1.5] if=set:julia   Its imaginary part.
// @param int iterations = 400 [10, 20000] log gpu=3000   Orbits that last this long count as inside.
// @param float cycling = 0.03 [0, 1]                   How fast the colours move.
// @param float relief = 0.6 [0, 1]                     Lights the outside as if it rose towards the set.

#define PROGRESSIVE (DEVICE_IS_GPU ? 32 : 8)
#define ESCAPE 1e5f // Far larger than 4, so that the fractional count below is smooth.

INLINE real2 times(real2 a, real2 b) {
    return (real2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// Most of the set is its cardioid and the disc beside that, which need no orbit.
INLINE bool is_in_body(real2 c) {
    const real q = (c.x - 0.25f) * (c.x - 0.25f) + c.y * c.y;
    return 4 * q * (q + c.x - 0.25f) < c.y * c.y || (c.x + 1) * (c.x + 1) + c.y * c.y < 0.0625f;
}

// A point on the unit circle, near enough.
INLINE float2 circle(float turns) {
    return 2 * (float2)(rainbow(turns).x, rainbow(turns - 0.25f).x) - 1;
}

// The hue is kept as an arrow, because the mean of arrows can still be turned. Then come brightness and gloss.
INLINE float4 sample(Sketch s, Params p) {
    const bool is_julia = p.set == SET_JULIA;
    const real2 here = s.precise_position * (real)1.2f;
    const real2 c = is_julia ? (real2)(p.c_real, p.c_imaginary) : here - (real2)(0.7f, 0);
    real2 z = is_julia ? here : c;
    real2 slope = (real2)(1, 0); // How fast z moves with the pixel.
    int n = !is_julia && is_in_body(c) ? p.iterations : 0;
    for (; n < p.iterations && z.x * z.x + z.y * z.y < ESCAPE; ++n) {
        slope = times(z + z, slope) + (real2)(is_julia ? 0 : 1, 0);
        z = times(z, z) + c;
    }
    if (n == p.iterations) {
        return 0;
    }
    const float count = fmax(n + 3 - native_log2(native_log2((float)(z.x * z.x + z.y * z.y))), 0.0f);
    const real2 outwards = times(z, (real2)(slope.x, -slope.y));
    const real lit = (outwards.y - outwards.x) / sqrt(2 * (outwards.x * outwards.x + outwards.y * outwards.y));
    const float facing = lit > -1 ? 0.5f + 0.5f * (float)lit : 0; // A slope that has overflowed is not a number.
    const float light = fmin(0.1f + count / 16, 1.0f) * mix(1.0f, 0.25f + facing, p.relief);
    const float gloss = facing * facing * facing * facing;
    return light * (float4)(circle(0.4f + 0.15f * sqrt(count)), 1, 0.2f * p.relief * gloss * gloss);
}

float3 pixel(Sketch s, Params p) {
    const float4 mean = state(s, 1, s.pixel);
    const float turned = p.cycling * s.time;
    const float3 hue = mean.x * (rainbow(turned) - 0.5f) + mean.y * (rainbow(turned + 0.25f) - 0.5f);
    return (float3)(0.01f, 0.01f, 0.03f) + hue + 0.5f * mean.z + mean.w;
}
