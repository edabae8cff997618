// The Mandelbrot and Julia sets: the points whose orbit under z → z² + c never escapes.
// Floats allow a zoom of a few hundred, and doubles one of about 10^12. Many GPUs are up to 64 times slower with
// doubles, so the orbit is written once for both, and takes `real`, a double where the device has them, only when it
// must.
//
// @param choice set = mandelbrot {mandelbrot, julia}   Whether the pixel gives c or the first z.
// @param float c_real = -0.7454 [-2, 1] if=set:julia   The Julia set's constant.
// @param float c_imaginary = 0.113 [-1.5, 1.5] if=set:julia   Its imaginary part.
// @param int iterations = 400 [10, 20000] log small=600 medium=1500 gpu=3000   Orbits that last this long count as inside.
// @param float cycling = 0.03 [0, 1]                   How fast the colours move.
// @param float relief = 0.6 [0, 1]                     Lights the outside as if it rose towards the set.

#define PROGRESSIVE BY_TIER(8, 16, 32, 32)
#define ESCAPE 1e5f // Far larger than 4, so that the fractional count below is smooth.
#define FINEST_FLOAT_PIXEL 2e-6f

typedef struct {
    int steps;
    float2 z;
    float2 slope; // The direction in which z moves with the pixel.
} Orbit;

// Most of the set is its cardioid and the disc beside that, which need no orbit.
#define DEFINE_ORBIT(name, Number, Complex)                                                                            \
    INLINE Orbit name(Complex position, Params p) {                                                                    \
        const bool is_julia = p.set == SET_JULIA;                                                                      \
        const Complex here = position * (Number)1.2f;                                                                  \
        const Complex c = is_julia ? (Complex)(p.c_real, p.c_imaginary) : here - (Complex)(0.7f, 0);                   \
        const Number q = (c.x - 0.25f) * (c.x - 0.25f) + c.y * c.y;                                                    \
        const bool is_in_cardioid = 4 * q * (q + c.x - 0.25f) < c.y * c.y;                                             \
        const bool is_in_disc = (c.x + 1) * (c.x + 1) + c.y * c.y < 0.0625f;                                           \
        Complex z = is_julia ? here : c;                                                                               \
        Complex slope = (Complex)(1, 0);                                                                               \
        int n = !is_julia && (is_in_cardioid || is_in_disc) ? p.iterations : 0;                                        \
        for (; n < p.iterations && z.x * z.x + z.y * z.y < ESCAPE; ++n) {                                              \
            const Complex twice = z + z;                                                                               \
            slope =                                                                                                    \
                (Complex)(twice.x * slope.x - twice.y * slope.y + !is_julia, twice.x * slope.y + twice.y * slope.x);   \
            z = (Complex)(z.x * z.x - z.y * z.y, twice.x * z.y) + c;                                                   \
        }                                                                                                              \
        return (Orbit){n, convert_float2(z), convert_float2(slope / (fabs(slope.x) + fabs(slope.y)))};                 \
    }

DEFINE_ORBIT(quick_orbit, float, float2)
DEFINE_ORBIT(precise_orbit, real, real2)

// A point on the unit circle, near enough.
INLINE float2 circle(float turns) {
    return 2 * (float2)(rainbow(turns).x, rainbow(turns - 0.25f).x) - 1;
}

// The hue is kept as an arrow, because the mean of arrows can still be turned. Then come brightness and gloss.
INLINE float4 sample(Sketch s, Params p) {
    const Orbit end =
        s.pixel_width > FINEST_FLOAT_PIXEL ? quick_orbit(s.position, p) : precise_orbit(s.precise_position, p);
    if (end.steps == p.iterations) {
        return 0;
    }
    const float count = fmax(end.steps + 3 - native_log2(native_log2(dot(end.z, end.z))), 0.0f);
    const float2 outwards = (float2)(dot(end.z, end.slope), end.z.y * end.slope.x - end.z.x * end.slope.y);
    const float lit = (outwards.y - outwards.x) / sqrt(2 * dot(outwards, outwards));
    const float facing = lit > -1 ? 0.5f + 0.5f * lit : 0; // A slope that has overflowed is not a number.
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
