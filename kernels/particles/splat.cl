// Draws particles without GL's rasteriser: each adds its light to the one pixel that it falls on.
//
// A pixel's three sums share a 64-bit word, so a particle costs one atomic add, and integer sums do not depend on
// the order. The add returns the old word; a sum that has wrapped is counted in `carries`, so nothing overflows.

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

#include "particles/particles.cl"

#define SUM_BITS 21
#define SUM_MASK ((1 << SUM_BITS) - 1)
#define WHITE 1023.0f      // What a white particle adds to each sum at the camera's target.
#define NEAREST_GAIN 16.0f // Nearer ones add more, up to this many times.

uint3 sums_in(ulong word) {
    return (uint3)((uint)word, (uint)(word >> SUM_BITS), (uint)(word >> 2 * SUM_BITS)) & SUM_MASK;
}

void add_light(global ulong* word, global uint* carries, int3 light) {
    const ulong added = (ulong)light.x | (ulong)light.y << SUM_BITS | (ulong)light.z << 2 * SUM_BITS;
    const ulong before = atom_add(word, added);
    const int3 wrapped = sums_in(before + added) < sums_in(before);
    if (wrapped.x) {
        atomic_inc(carries);
    }
    if (wrapped.y) {
        atomic_inc(carries + 1);
    }
    if (wrapped.z) {
        atomic_inc(carries + 2);
    }
}

// `to_pixels` takes a point to (x, y, -, 1) times its distance in units of the distance to the camera's target.
kernel void splat(global const float4* positions, global const uint* colors, uint count, float16 to_pixels, int2 size,
                  global ulong* words, global uint* carries) {
    const uint particle = get_global_id(0);
    if (particle >= count) {
        return;
    }
    const float4 at = positions[particle];
    const float4 seen = to_pixels.lo.lo * at.x + to_pixels.lo.hi * at.y + to_pixels.hi.lo * at.z + to_pixels.hi.hi;
    const float nearness = native_recip(seen.w);
    const float2 place = seen.xy * nearness;
    if (at.w > 0 && seen.w > 0 && place.x >= 0 && place.y >= 0 && place.x < size.x && place.y < size.y) {
        const int pixel = (int)place.y * size.x + (int)place.x;
        const float gain = nearness * nearness < NEAREST_GAIN ? nearness * nearness : NEAREST_GAIN;
        add_light(words + pixel, carries + 3 * pixel,
                  convert_int3(unpack_light(colors[particle]) * (WHITE * gain) + 0.5f));
    }
}

// Turns the sums into a texture of light, and clears them for the next frame.
kernel void develop_splats(global ulong* words, global uint* carries, uint pixels, float exposure, global half* light) {
    const uint pixel = get_global_id(0);
    if (pixel >= pixels) {
        return;
    }
    const uint3 carried = vload3(pixel, carries);
    const float3 sum =
        convert_float3(as_int3(sums_in(words[pixel]))) + convert_float3(as_int3(carried)) * (SUM_MASK + 1);
    vstore_half4((float4)(fmin(sum * (exposure / WHITE), 60000.0f), 1), pixel, light);
    words[pixel] = 0;
    if (carried.x | carried.y | carried.z) {
        vstore3((uint3)0, pixel, carries);
    }
}
