// Draws particles without GL's rasteriser: each adds its light to the one pixel that it falls on.
//
// A pixel's three sums share a 64-bit word, so a particle costs one addition, and integer sums do not depend on the
// order. A sum that wraps is counted in `carries`, so nothing overflows however many particles meet.
// A GPU adds atomically into one plane of words. CPU cores would fight over cache lines, so each has its own plane.

#include "particles/particles.cl"

#define SUM_BITS 21
#define SUM_MASK ((1 << SUM_BITS) - 1)
#define WHITE 1023.0f      // What a white particle adds to each sum at the camera's target.
#define NEAREST_GAIN 16.0f // Nearer ones add more, up to this many times.
#define BATCH 128
#define LARGEST_HALF 65504.0f

typedef struct {
    global ulong* words;
    global uint* carries;
    global uint* marks; // Carries are rare, so these say which runs of PIXELS_PER_MARK pixels have any.
} Film;

typedef struct {
    ulong light; // 0 if the particle is dead or out of sight.
    int pixel;
} Spark;

int4 sums_in(ulong word) {
    return (int4)((int)word, (int)(word >> SUM_BITS), (int)(word >> 2 * SUM_BITS), 0) & SUM_MASK;
}

#if DEVICE_IS_GPU
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define ADD_RETURNING_OLD(word, added) atom_add(word, added)
#else
#define ADD_RETURNING_OLD(word, added) ((*(word) += (added)) - (added))
#endif

INLINE void add_light(Film film, Spark spark) {
    const ulong before = ADD_RETURNING_OLD(film.words + spark.pixel, spark.light);
    // An addition is small beside a sum's range, so a sum has wrapped exactly when its top bit falls.
    const ulong fallen = before & ~(before + spark.light);
    if (fallen & (1UL << (SUM_BITS - 1) | 1UL << (2 * SUM_BITS - 1) | 1UL << (3 * SUM_BITS - 1))) {
        for (int channel = 0; channel < 3; ++channel) {
            atomic_add(film.carries + 3 * spark.pixel + channel, (uint)(fallen >> ((channel + 1) * SUM_BITS - 1)) & 1);
        }
        atomic_or(film.marks + spark.pixel / PIXELS_PER_MARK, 1);
    }
}

// `to_pixels` takes a point to (x, y, -, 1) times its distance, in units of the distance to the camera's target.
INLINE Spark project(float16 to_pixels, int2 size, float4 at, uint color) {
    const float4 seen = to_pixels.lo.lo * at.x + to_pixels.lo.hi * at.y + to_pixels.hi.lo * at.z + to_pixels.hi.hi;
    const float nearness = native_recip(seen.w);
    const float2 place = seen.xy * nearness;
    if (!(at.w > 0 && seen.w > 0 && place.x >= 0 && place.y >= 0 && place.x < size.x && place.y < size.y)) {
        return (Spark){0, 0};
    }
    const float gain = nearness * nearness < NEAREST_GAIN ? nearness * nearness : NEAREST_GAIN;
    const uint3 light = as_uint3(convert_int3(unpack_light(color) * (WHITE * gain) + 0.5f));
    return (Spark){light.x | (ulong)light.y << SUM_BITS | (ulong)light.z << 2 * SUM_BITS,
                   (int)place.y * size.x + (int)place.x};
}

kernel void splat(global const float4* positions, global const uint* colors, uint count, float16 to_pixels, int2 size,
                  global ulong* words, global uint* carries, global uint* marks) {
    const uint item = get_global_id(0);
#if DEVICE_IS_GPU
    if (item < count) {
        const Spark spark = project(to_pixels, size, positions[item], colors[item]);
        if (spark.light != 0) {
            add_light((Film){words, carries, marks}, spark);
        }
    }
#else
    // Nearly every addition misses the cache. With nothing between them, a core waits for many at once.
    const Film own = {words + (size_t)item * size.x * size.y, carries, marks};
    const uint share = (count + PLANES - 1) / PLANES;
    for (uint first = item * share, end = min(first + share, count); first < end; first += BATCH) {
        Spark sparks[BATCH];
        const uint batch = min((uint)BATCH, end - first);
        for (size_t i = 0; i < batch; ++i) {
            sparks[i] = project(to_pixels, size, positions[first + i], colors[first + i]);
        }
        for (size_t i = 0; i < batch; ++i) {
            add_light(own, sparks[i]);
        }
    }
#endif
}

// Turns the sums into a texture of light, and clears them for the next frame.
kernel void develop_splats(global ulong* words, global uint* carries, global const uint* marks, uint pixels,
                           float exposure, global ulong* light) {
    FOR_EACH_OF_MINE(pixel, pixels) {
        ulong any = marks[pixel / PIXELS_PER_MARK];
        for (size_t plane = 0; plane < PLANES; ++plane) {
            any |= words[plane * pixels + pixel];
        }
        if (any == 0) {
            light[pixel] = 0;
            continue;
        }
        int4 sums = 0;
        for (size_t plane = 0; plane < PLANES; ++plane) {
            sums += sums_in(words[plane * pixels + pixel]);
            words[plane * pixels + pixel] = 0;
        }
        float4 total = convert_float4(sums);
        if (marks[pixel / PIXELS_PER_MARK]) {
            total.xyz += convert_float3(as_int3(vload3(pixel, carries))) * (SUM_MASK + 1);
            vstore3((uint3)0, pixel, carries);
        }
        total *= exposure / WHITE;
        vstorea_half4(total < LARGEST_HALF ? total : LARGEST_HALF, pixel, (global half*)light);
    }
}
