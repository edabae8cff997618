// A map of the water from above: ripples that are finer than its particles, and the caustics on its floor.
//
// One photon falls on each texel. The slope of the surface bends it, and it adds its light where it lands, so light
// gathers in bright lines under the crests. A texel is the square root of a quarter of that light, the depth as a
// share of the box's height, and the ripples' slope along x and z. Lengths here are in heights of the box.

#include "common/color.cl"
#include "common/lanes.cl"

#define PHOTON 256.0f // Sums are whole numbers, so that they do not depend on the order.
#define BEND 0.2f     // Sideways for each unit of slope, in all but the shallowest water: enough to focus the ripples.
#define SWELL_SHARE 0.2f // Of the particles' own slope, which would scatter the light at full strength.

typedef struct {  // @host
    int4 samples; // Of the grid along x, y and z, and in a padded row.
    int2 texels;
    float2 samples_per_texel;
    float texel;
    float sample;
    float iso;
    float seconds;
} Map;

// The height of the water that stands on the floor, for each column of the grid. Spray above it does not count.
kernel void sound_depths(Map map, global const float* field, global float* depths) {
    const int column = get_global_id(0);
    if (column >= map.samples.x * map.samples.z) {
        return;
    }
    const int x = clamp(column % map.samples.x, 1, map.samples.x - 2);
    const int z = clamp(column / map.samples.x, 1, map.samples.z - 2);
    global const float* values = field + (size_t)z * map.samples.y * map.samples.w + x;
    int y = 1;
    while (y < map.samples.y - 2 && values[(y + 1) * map.samples.w] >= map.iso) {
        ++y;
    }
    const float under = values[y * map.samples.w] - map.iso;
    const float over = map.iso - values[(y + 1) * map.samples.w];
    depths[column] = (y - 1 + (under > 0 && over > 0 ? under / (under + over) : 0)) * map.sample;
}

INLINE float depth_at(const Map* map, global const float* depths, float2 place) {
    const float2 last = convert_float2(map->samples.xz) - 1.001f;
    place = place > 0 ? place : 0;
    place = place < last ? place : last;
    const int2 low = convert_int2(place);
    const float2 part = place - convert_float2(low);
    global const float* row = depths + low.y * map->samples.x + low.x;
    return blend(blend(row[0], row[1], part.x), blend(row[map->samples.x], row[map->samples.x + 1], part.x), part.y);
}

// Eight waves that cross each other, of which the longer are the faster.
INLINE float2 ripple_slope(float2 place, float seconds) {
    const float8 along_x = (float8)(2.9f, -1.6f, -3.7f, 4.1f, 0.9f, -5.3f, 6.1f, -2.3f);
    const float8 along_z = (float8)(0.8f, 3.1f, -1.5f, -2.9f, 5.2f, 2.9f, 3.3f, -7.1f);
    const float8 pace = (float8)(0.55f, 0.6f, 0.65f, 0.7f, 0.75f, 0.8f, 0.85f, 0.9f);
    const float8 turns = along_x * place.x + along_z * place.y - pace * seconds;
    const float8 triangle = 4 * fabs(turns - ((turns + ROUNDER) - ROUNDER)) - 1;
    const float8 wave = triangle * (1.5f - 0.5f * triangle * triangle) * 0.2f / (along_x * along_x + along_z * along_z);
    const float8 x = wave * along_x;
    const float8 z = wave * along_z;
    return (float2)(dot(x.lo + x.hi, (float4)1), dot(z.lo + z.hi, (float4)1));
}

kernel void drop_photons(Map map, global const float* depths, global uint* sums, global uint* texels) {
    const int texel = get_global_id(0);
    if (texel >= map.texels.x * map.texels.y) {
        return;
    }
    const float2 at = (float2)(texel % map.texels.x, texel / map.texels.x);
    const float2 place = (at + 0.5f) * map.samples_per_texel + 1;
    const float depth = depth_at(&map, depths, place);
    const float2 swell =
        (float2)(depth_at(&map, depths, place + (float2)(1, 0)), depth_at(&map, depths, place + (float2)(0, 1))) -
        depth;
    const float2 ripple = ripple_slope(at * map.texel, map.seconds);
    texels[texel] = pack_color((float4)(0, depth, 0.5f + ripple));

    const float2 slope = ripple + swell * (SWELL_SHARE / map.sample);
    const float2 landing = at + slope * (BEND * depth / (depth + 0.05f) / map.texel);
    const float2 inside = clamp(landing, (float2)0, convert_float2(map.texels) - 1.001f);
    const int2 low = convert_int2(inside);
    const float2 part = inside - convert_float2(low);
    global uint* row = sums + low.y * map.texels.x + low.x;
    atomic_add(row, PHOTON * (1 - part.x) * (1 - part.y));
    atomic_add(row + 1, PHOTON * part.x * (1 - part.y));
    atomic_add(row + map.texels.x, PHOTON * (1 - part.x) * part.y);
    atomic_add(row + map.texels.x + 1, PHOTON * part.x * part.y);
}

// A little blur hides the lattice that the photons started on.
kernel void develop_caustics(Map map, global const uint* sums, global uint* texels) {
    const int texel = get_global_id(0);
    if (texel >= map.texels.x * map.texels.y) {
        return;
    }
    const int2 at = clamp((int2)(texel % map.texels.x, texel / map.texels.x), (int2)2, map.texels - 3);
    global const uint* sum = sums + at.y * map.texels.x + at.x;
    const float light = (2 * sum[0] + sum[-1] + sum[1] + sum[-map.texels.x] + sum[map.texels.x]) / (6 * PHOTON);
    texels[texel] |= pack_color((float4)(native_sqrt(light / 4), 0, 0, 0));
}
