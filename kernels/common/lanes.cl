// Types for code that is written once and runs on one number (a GPU's work-item) or on eight (a CPU's registers).
// Define LANES as 8 before including this for the second. Choose between values with ?:, which works lane by lane.

#include "common/hints.cl"

#ifndef LANES
#define LANES 1
#endif

#if LANES == 1
#define WIDE(name) name
#define LANE_INDICES 0
#define load_lanes(from) (*(from))
#define store_lanes(value, to) (*(to) = (value))
#else
#define WIDE(name) name##8
#define LANE_INDICES ((int8)(0, 1, 2, 3, 4, 5, 6, 7))
#define load_lanes(from) vload8(0, from)
#define store_lanes(value, to) vstore8(value, 0, to)
#endif

typedef WIDE(float) Floats;
typedef WIDE(int) Ints;
typedef WIDE(uint) Uints;
typedef WIDE(ulong) Ulongs;

#define to_floats WIDE(convert_float)
#define to_ints WIDE(convert_int)
#define to_ulongs WIDE(convert_ulong)
#define as_ints WIDE(as_int)
#define as_uints WIDE(as_uint)

// Adding this to a number under four million rounds it to a whole one, which is left in the sum's low bits.
// That is several times faster than floor() and a conversion, on a GPU and on PoCL alike.
#define ROUNDER 0x1.8p23f

INLINE Floats nearest_whole(Floats x) {
    return (x + ROUNDER) - ROUNDER;
}

INLINE Floats limited(Floats x, Floats low, Floats high) {
    return min(max(x, low), high);
}

INLINE Floats blend(Floats from, Floats to, Floats share) {
    return from + (to - from) * share;
}

// From 0 at `start` to 1 at `end`, level at both. Either may be the larger.
INLINE Floats ramp(float start, float end, Floats x) {
    const Floats t = limited((x - start) * (1.0f / (end - start)), 0.0f, 1.0f);
    return t * t * (3.0f - 2.0f * t);
}
