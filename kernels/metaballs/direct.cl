// Two ways to show a field without making a surface of it: a lattice of points, and rays marched through it.
//
// Both look values up in a transfer table of TABLE_SIZE linear colours with opacities, lowest value first.
// A ray takes one sample for each grid step and blends front to back. It leaps over blocks of BLOCK³ cells in which
// the table leaves every value clear, and stops when it is nearly opaque. Places are in grid steps.

#include "common/color.cl"
#include "common/random.cl"
#include "metaballs/geometry.cl"

#define NEARLY_OPAQUE 0.02f // The share of light from behind below which a ray stops.
#define FAINTEST 0.002f     // Opacities below this count as clear.

typedef struct { // @host
    int3 size;
    long row;
    long slice;
    float lowest; // The value at the table's first entry.
    float entries_per_value;
} SampledField;

DEFINE_TRILINEAR(blend_samples, Sample)

float value_at(global const Sample* samples, const SampledField* field, float3 place) {
    const float3 last = convert_float3(field->size - 1) * 0.999999f;
    place = place > 0 ? place : 0;
    return blend_samples(samples, field->row, field->slice, place < last ? place : last);
}

// NaN gets the first entry.
int entry_of(const SampledField* field, float value) {
    const float entry = (value - field->lowest) * field->entries_per_value + 0.5f;
    return entry > 0 ? (entry < TABLE_SIZE - 1 ? (int)entry : TABLE_SIZE - 1) : 0;
}

// Each point is its position and then its colour, with the square roots of red, green and blue.
kernel void sample_points(global const Sample* samples, SampledField field, global const float4* table,
                          float16 to_studio, int3 lattice, global float4* points) {
    const int i = get_global_id(0);
    if (i >= lattice.x * lattice.y * lattice.z) {
        return;
    }
    const int3 at = (int3)(i % lattice.x, i / lattice.x % lattice.y, i / (lattice.x * lattice.y));
    const float3 place = (convert_float3(at) + 0.5f) / convert_float3(lattice) * convert_float3(field.size - 1);
    const float4 color = table[entry_of(&field, value_at(samples, &field, place))];
    points[i] = (float4)(transform_point(to_studio, place), as_float(pack_color((float4)(sqrt(color.xyz), color.w))));
}

kernel void mark_visible_blocks(global const Sample* samples, SampledField field, global const float4* table,
                                int3 blocks, global uchar* visible) {
    const int block = get_global_id(0);
    if (block >= blocks.x * blocks.y * blocks.z) {
        return;
    }
    const int3 first = BLOCK * (int3)(block % blocks.x, block / blocks.x % blocks.y, block / (blocks.x * blocks.y));
    const int3 last = min(first + BLOCK, field.size - 1);
    float low = INFINITY;
    float high = -INFINITY;
    for (int z = first.z; z <= last.z; ++z) {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const float value = samples[x + y * field.row + z * field.slice];
                low = value < low ? value : low;
                high = value > high ? value : high;
            }
        }
    }
    bool shows = false;
    for (int entry = entry_of(&field, low); entry <= entry_of(&field, high) && !shows; ++entry) {
        shows = table[entry].w >= FAINTEST;
    }
    visible[block] = shows;
}

typedef struct {                // @host
    float16 pixel_to_direction; // In the studio.
    float16 studio_to_grid;
    float3 eye;
    float3 lamp; // A step towards the lamp, in the grid.
    int3 blocks;
    int2 picture;
    float density; // Per metre of the studio.
    float unused;  // Rusticl 22.3 leaves a struct's padding out of its size.
} Rays;

// Linear light, and opacity.
float4 march(global const Sample* samples, const SampledField* field, global const float4* table,
             global const uchar* visible, const Rays* rays, float3 direction, float jitter) {
    const float3 per_metre = transform_direction(rays->studio_to_grid, direction);
    const float step_metres = rsqrt(dot(per_metre, per_metre));
    const float3 step = per_metre * step_metres + 1e-12f; // Never zero, so that it can divide.
    const float3 per_step = 1 / step;
    const float3 to_low = -rays->eye * per_step;
    const float3 to_high = (convert_float3(field->size - 1) - rays->eye) * per_step;
    const float enter = fmax(-least(-fmin(to_low, to_high)), 0.0f);
    const float3 start = rays->eye + step * (enter + jitter);
    const int steps = fmin(least(fmax(to_low, to_high)) - enter - jitter + 1, 3.0f * MOST_SIDE);
    const float3 exit_corner = step > 0 ? (float3)(BLOCK) : (float3)(0);

    float3 light = 0;
    float clear = 1;
    for (int taken = 0; taken < steps && clear > NEARLY_OPAQUE;) {
        const float3 entrance = start + step * taken;
        const int3 block = clamp(convert_int3(entrance * (1.0f / BLOCK)), (int3)(0), rays->blocks - 1);
        const float room = least((convert_float3(block * BLOCK) + exit_corner - entrance) * per_step);
        const int end = min(taken + 1 + (room > 0 ? (int)room : 0), steps);
        if (visible[(block.z * rays->blocks.y + block.y) * rays->blocks.x + block.x]) {
            for (; taken < end; ++taken) {
                const float3 place = start + step * taken;
                const float value = value_at(samples, field, place);
                const int entry = entry_of(field, value);
                const float4 color = table[entry];
                if (color.w >= FAINTEST) {
                    // One more sample shades it: where the field falls towards the lamp, it faces the lamp.
                    const float fall = entry - entry_of(field, value_at(samples, field, place + rays->lamp));
                    const float facing = fall / (fabs(fall) + 0.04f * TABLE_SIZE);
                    const float depth = color.w * rays->density * step_metres;
                    const float passed = clear / (1 + depth * (1 + 0.5f * depth)); // Close to exp(-depth).
                    light += color.xyz * ((clear - passed) * (0.55f + 0.45f * facing));
                    clear = passed;
                }
            }
        }
        taken = end;
    }
    return (float4)(light, 1 - clear);
}

// Traces the pixel at `offset` in every square of `stride` pixels, and paints a square of `brush` pixels with it.
kernel void march_rays(global const Sample* samples, SampledField field, global const float4* table,
                       global const uchar* visible, Rays rays, int stride, int2 offset, int brush,
                       global uint* picture) {
    const int2 pixel = (int2)(get_global_id(0), get_global_id(1)) * stride + offset;
    if (pixel.x >= rays.picture.x || pixel.y >= rays.picture.y) {
        return;
    }
    const float3 towards = transform_point(rays.pixel_to_direction, (float3)(convert_float2(pixel) + 0.5f, 0));
    const float jitter = random_float(pixel.y * rays.picture.x + pixel.x, 0); // Turns bands into fine grain.
    const float4 seen = march(samples, &field, table, visible, &rays, towards * rsqrt(dot(towards, towards)), jitter);
    const uint color = pack_color((float4)(sqrt(seen.xyz), seen.w));
    const int2 end = min(pixel + brush, rays.picture);
    for (int y = pixel.y; y < end.y; ++y) {
        for (int x = pixel.x; x < end.x; ++x) {
            picture[y * rays.picture.x + x] = color;
        }
    }
}
