// Draws particles without GL's rasteriser: each adds its light to the one pixel that it falls on.
//
// A pixel's three sums share a 64-bit word, so a particle costs one addition, and integer sums do not depend on the
// order. A sum that wraps is counted in `carries`, so nothing overflows however many particles meet.
// Cores that add to the same pixels slow each other down, so each first adds up what it can by itself: a CPU core
// in a whole plane of words, and a GPU's work-group in a small tile of local memory.

#include "common/atomics.cl"
#include "particles/particles.cl"

#define SUM_BITS 21
#define SUM_MASK ((1 << SUM_BITS) - 1)
#define WHITE 1023.0f      // What a white particle adds to each sum at the camera's target.
#define NEAREST_GAIN 16.0f // Nearer ones add more, up to this many times.
#define LARGEST_HALF 65504.0f

typedef struct {
    global ulong* words;
    global uint* carries;
    global uint* marks; // Carries are rare, so these say which runs of PIXELS_PER_MARK pixels have any.
} Film;

typedef struct {
    int3 light; // 0 if the particle is dead or out of sight.
    int2 pixel;
} Spark;

INLINE ulong word_of(int3 sums) {
    return (uint)sums.x | (ulong)(uint)sums.y << SUM_BITS | (ulong)(uint)sums.z << 2 * SUM_BITS;
}

INLINE int4 sums_in(ulong word) {
    return (int4)((int)word, (int)(word >> SUM_BITS), (int)(word >> 2 * SUM_BITS), 0) & SUM_MASK;
}

void carry(Film film, int pixel, int3 times) {
    atomic_add(film.carries + 3 * pixel, times.x);
    atomic_add(film.carries + 3 * pixel + 1, times.y);
    atomic_add(film.carries + 3 * pixel + 2, times.z);
    atomic_or(film.marks + pixel / PIXELS_PER_MARK, 1);
}

// A sum that wraps also adds 1 to the next, which is too little to see.
INLINE void carry_if_wrapped(Film film, int pixel, ulong before, ulong added) {
    const ulong carried_out = (before & added) | ((before | added) & ~(before + added));
    const ulong wrapped = carried_out >> (SUM_BITS - 1) & word_of(1);
    if (wrapped != 0) {
        carry(film, pixel, sums_in(wrapped).xyz);
    }
}

// `to_pixels` takes a point to (x, y, -, 1) times its distance, in units of the distance to the camera's target.
INLINE Spark project(float16 to_pixels, int2 size, float4 at, uint color) {
    const float4 seen = to_pixels.lo.lo * at.x + to_pixels.lo.hi * at.y + to_pixels.hi.lo * at.z + to_pixels.hi.hi;
    const float nearness = native_recip(seen.w);
    const float2 place = seen.xy * nearness;
    if (!(at.w > 0 && seen.w > 0 && place.x >= 0 && place.y >= 0 && place.x < size.x && place.y < size.y)) {
        return (Spark){(int3)0, (int2)0};
    }
    const float gain = nearness * nearness < NEAREST_GAIN ? nearness * nearness : NEAREST_GAIN;
    return (Spark){convert_int3(unpack_light(color) * (WHITE * gain) + 0.5f), convert_int2(place)};
}

#if DEVICE_IS_GPU

#define TILE 32
#define SKEW 5 // Puts a column of pixels in different memory banks.

INLINE void add_light(Film film, int pixel, int3 light) {
    // In pieces that fit a sum. A single particle's light is always one piece.
    while ((light.x | light.y | light.z) != 0) {
        const int3 piece = min(light, (int3)SUM_MASK);
        carry_if_wrapped(film, pixel, add_to_sum(film.words + pixel, word_of(piece)), word_of(piece));
        light -= piece;
    }
}

// The tile repeats over the picture. Each of its slots serves the first pixel that claims it.
kernel void splat(global const float4* positions, global const uint* colors, uint count, float16 to_pixels, int2 size,
                  global ulong* words, global uint* carries, global uint* marks) {
    local int owners[TILE * TILE];
    local int sums[3][TILE * TILE];
    const Film film = {words, carries, marks};
    for (uint slot = get_local_id(0); slot < TILE * TILE; slot += GROUP) {
        owners[slot] = -1;
        sums[0][slot] = sums[1][slot] = sums[2][slot] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint first = get_group_id(0) * GROUP * PER_ITEM + get_local_id(0);
#pragma unroll 4
    for (uint k = 0; k < PER_ITEM; ++k) {
        const uint particle = min(first + k * GROUP, count - 1);
        const Spark spark = project(to_pixels, size, positions[particle], colors[particle]);
        if (first + k * GROUP >= count || (spark.light.x | spark.light.y | spark.light.z) == 0) {
            continue;
        }
        const int pixel = spark.pixel.y * size.x + spark.pixel.x;
        const uint slot = (uint)spark.pixel.y % TILE * TILE + (uint)(spark.pixel.x + SKEW * spark.pixel.y) % TILE;
        const int owner = atomic_cmpxchg(owners + slot, -1, pixel);
        if (owner == -1 || owner == pixel) {
            atomic_add(sums[0] + slot, spark.light.x);
            atomic_add(sums[1] + slot, spark.light.y);
            atomic_add(sums[2] + slot, spark.light.z);
        } else {
            add_light(film, pixel, spark.light);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint slot = get_local_id(0); slot < TILE * TILE; slot += GROUP) {
        add_light(film, owners[slot], (int3)(sums[0][slot], sums[1][slot], sums[2][slot]));
    }
}

#else

#define BATCH 128

kernel void splat(global const float4* positions, global const uint* colors, uint count, float16 to_pixels, int2 size,
                  global ulong* words, global uint* carries, global uint* marks) {
    const uint plane = get_global_id(0);
    const Film film = {words + (size_t)plane * size.x * size.y, carries, marks};
    const uint share = (count + PLANES - 1) / PLANES;
    for (uint first = plane * share, end = min(first + share, count); first < end; first += BATCH) {
        int pixels[BATCH];
        ulong added[BATCH];
        const uint batch = min((uint)BATCH, end - first);
        for (size_t i = 0; i < batch; ++i) {
            const Spark spark = project(to_pixels, size, positions[first + i], colors[first + i]);
            pixels[i] = spark.pixel.y * size.x + spark.pixel.x;
            added[i] = word_of(spark.light);
        }
        // Many of these miss the cache. With nothing between them, a core waits for several at once.
        for (size_t i = 0; i < batch; ++i) {
            const ulong before = film.words[pixels[i]];
            film.words[pixels[i]] = before + added[i];
            carry_if_wrapped(film, pixels[i], before, added[i]);
        }
    }
}

#endif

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
