// Soft shadows by ray marching through a cloud: a small, blurred copy of the solid, in which each cell holds the share
// that is inside.
//
// A few looks into the cloud tell a vertex how open its sky is, how much of the lamp reaches it and how thick the
// solid is behind it. The same march towards the lamp, from the floor, gives the shadow there.
// Places and distances are in cells. The cloud has empty cells all round it, so a look beyond it is simply clamped.

#include "common/color.cl"
#include "metaballs/geometry.cl"

#define MOST_ROWS 4 // Looked at along y and along z for one cell.
#define LAMP_STEP 2.0f
#define SHADE_PER_CELL 0.55f
#define DARKEST 4.0f // The sum of looks at which a march stops, as next to no light is left.

DEFINE_TRILINEAR(blend_cells, float)

int3 cell_at(int number, int3 cells) {
    return (int3)(number % cells.x, number / cells.x % cells.y, number / (cells.x * cells.y));
}

// `span` is the number of samples along each side of a cell; at most WORD along x.
kernel void measure_cells(global const uint* inside, int3 size, int3 span, int3 cells, global float* shares) {
    const int cell = get_global_id(0);
    if (cell >= cells.x * cells.y * cells.z) {
        return;
    }
    const int3 first = (cell_at(cell, cells) - BORDER) * span;
    const int3 end = min(first + span, size);
    const int3 skip = (span + MOST_ROWS - 1) / MOST_ROWS;
    const int row_words = (size.x + WORD - 1) / WORD;
    int count = 0;
    if ((first.x | first.y | first.z) >= 0 && first.x < end.x) {
        const ulong mask = ((1ul << (end.x - first.x)) - 1) << first.x % WORD;
        for (int z = first.z; z < end.z; z += skip.z) {
            for (int y = first.y; y < end.y; y += skip.y) {
                global const uint* words = inside + ((size_t)z * size.y + y) * row_words + first.x / WORD;
                count += popcount(((ulong)words[1] << WORD | words[0]) & mask);
            }
        }
    }
    const int3 rows = (span + skip - 1) / skip;
    shares[cell] = (float)count / (span.x * rows.y * rows.z);
}

// Weights of 1, 2, 1 along each axis. Past the end of a row lies the empty border of the next, so rows may wrap.
kernel void blur_cells(global const float* restrict shares, int3 cells, global float* restrict cloud) {
    const int cell = get_global_id(0);
    const int count = cells.x * cells.y * cells.z;
    const int farthest = cells.x * cells.y + cells.x + 1;
    if (cell >= count) {
        return;
    }
    float sum = 0;
    if (cell >= farthest && cell < count - farthest) {
#pragma unroll
        for (int k = 0; k < 9; ++k) {
            global const float* row = shares + cell + ((k / 3 - 1) * cells.y + k % 3 - 1) * cells.x;
            sum += (k / 3 == 1 ? 2 : 1) * (k % 3 == 1 ? 2 : 1) * (row[-1] + 2 * row[0] + row[1]);
        }
    }
    cloud[cell] = sum / 64;
}

INLINE float cloud_at(global const float* cloud, int3 cells, float3 place) {
    const float3 last = convert_float3(cells) - 1.001f;
    place = place > 0 ? place : 0;
    return blend_cells(cloud, cells.x, cells.x * cells.y, place < last ? place : last);
}

// The share of light that gets through the cloud to `place` from far along `direction`.
// The cloud's effect fades over `range`, as a near wall shades more of the sky than a far one.
INLINE float light_through(global const float* cloud, int3 cells, float3 place, float3 direction, float range) {
    const float3 to_low = -place / direction;
    const float3 to_high = (convert_float3(cells - 1) - place) / direction;
    const float3 enter = fmin(to_low, to_high);
    const float3 leave = fmax(to_low, to_high);
    const float end = fmin(fmin(leave.x, leave.y), fmin(leave.z, range));
    float shade = 0;
    for (float t = fmax(fmax(enter.x, enter.y), fmax(enter.z, 0.0f)); t < end && shade < DARKEST; t += LAMP_STEP) {
        shade += cloud_at(cloud, cells, place + direction * t) * (1 - t / range);
    }
    shade *= LAMP_STEP * SHADE_PER_CELL;
    return 1 / (1 + shade + shade * shade);
}

// Writes openness, lamplight and thickness, each from 0 to 1.
kernel void light_vertices(global const float* cloud, int3 cells, float16 world_to_cells, float cell_size, float3 lamp,
                           float range, global const Vertex* vertices, uint count, global uint* light) {
    const uint i = get_global_id(0);
    if (i >= count) {
        return;
    }
    const float3 place = transform_point(world_to_cells, vertices[i].xyz);
    const float3 out = transform_direction(world_to_cells, unpack_normal(vertices[i].w) * cell_size);
    const float crowding = cloud_at(cloud, cells, place + out * 1.5f) + cloud_at(cloud, cells, place + out * 3.5f);
    const float thickness = cloud_at(cloud, cells, place - out) + cloud_at(cloud, cells, place - out * 4);
    const bool faces_away = out.x * lamp.x + out.y * lamp.y + out.z * lamp.z < -0.45f;
    const float lamplight = faces_away ? 0 : light_through(cloud, cells, place + out * 1.5f + lamp, lamp, range);
    light[i] = pack_color((float4)(1 / (1 + 3 * crowding), lamplight, thickness / 2, 0));
}

// For balls that are themselves the solid. Writes the way out of the cloud, which is longest at its skin, and
// lamplight.
kernel void light_balls(global const float* cloud, int3 cells, float16 world_to_cells, float3 lamp, float range,
                        global const float4* balls, global const uint* chosen, uint count, global uint* light) {
    if (get_global_id(0) >= count) {
        return;
    }
    const uint i = chosen[get_global_id(0)];
    const float3 place = transform_point(world_to_cells, balls[i].xyz);
    const float3 x = (float3)(1.5f, 0, 0);
    const float3 out = (float3)(cloud_at(cloud, cells, place - x) - cloud_at(cloud, cells, place + x),
                                cloud_at(cloud, cells, place - x.yxy) - cloud_at(cloud, cells, place + x.yxy),
                                cloud_at(cloud, cells, place - x.yyx) - cloud_at(cloud, cells, place + x.yyx));
    const float lamplight = light_through(cloud, cells, place + out * 1.5f + lamp * 2, lamp, range);
    light[i] = pack_color((float4)(0.5f + 0.5f * out, lamplight));
}

// Writes the share of its light that each spot of the floor keeps.
kernel void light_floor(global const float* cloud, int3 cells, float16 texel_to_cells, float3 lamp, float3 up,
                        float range, int side, global uint* shadow) {
    const int texel = get_global_id(0);
    if (texel < side * side) {
        const float3 place = transform_point(texel_to_cells, (float3)(texel % side, 0, texel / side));
        shadow[texel] = pack_color(0.1f + 0.6f * light_through(cloud, cells, place, lamp, range) +
                                   0.3f * light_through(cloud, cells, place, up, range / 4));
    }
}
