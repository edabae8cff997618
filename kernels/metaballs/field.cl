// The field of many balls, sampled on a grid.
//
// A ball adds a polynomial in its closeness, 1 - (distance / radius)², which is zero from its radius on. The balls
// are sorted by the bin that holds their centre, x fastest, so the ones near a place lie in a few stretches of the
// sorted array. Every sum runs in that order, so a result repeats exactly.
//
// A sorted ball is its centre in grid steps, then 1 / radius², negative for a ball that takes away.

#include "common/color.cl"
#include "metaballs/geometry.cl"

typedef struct {    // @host
    float3 origin;  // Of the first sample.
    float3 falloff; // The weights of closeness to the powers 2, 3 and 4.
    int3 size;
    int3 bins;
    int row; // Samples, with padding.
    float steps_per_metre;
    float bins_per_step;
    float reach; // The largest radius, in steps.
} Field;

int3 bin_of(const Field* field, float3 place) {
    return convert_int3(fmin(fmax(place * field->bins_per_step, 0.0f), convert_float3(field->bins - 1)));
}

int bin_number(const Field* field, int x, int y, int z) {
    return (z * field->bins.y + y) * field->bins.x + x;
}

// What a ball adds at eight samples, given their squared distances from it.
float8 influence(const Field* field, float4 ball, float8 squared_distances) {
    const float8 unclamped = 1 - squared_distances * fabs(ball.w);
    const float8 closeness = unclamped > 0 ? unclamped : 0;
    const float3 weights = ball.w < 0 ? -field->falloff : field->falloff;
    return closeness * closeness * (weights.x + closeness * (weights.y + closeness * weights.z));
}

// The derivative of that polynomial.
float steepness(const Field* field, float closeness) {
    return closeness * (2 * field->falloff.x + closeness * (3 * field->falloff.y + closeness * 4 * field->falloff.z));
}

// Visits every sorted ball `i` whose centre may lie within reach of the box from `low` to `high`.
#define FOR_BALLS_NEAR(i, field, starts, low, high)                                                                    \
    const int3 first_bin = bin_of(&field, (low)-field.reach);                                                          \
    const int3 last_bin = bin_of(&field, (high) + field.reach);                                                        \
    for (int bin_z = first_bin.z; bin_z <= last_bin.z; ++bin_z)                                                        \
        for (int bin_y = first_bin.y; bin_y <= last_bin.y; ++bin_y)                                                    \
            for (uint i = starts[bin_number(&field, first_bin.x, bin_y, bin_z)],                                       \
                      end = starts[bin_number(&field, last_bin.x, bin_y, bin_z) + 1];                                  \
                 i < end; ++i)

// Balls that cannot touch the grid go to spare bins after the real ones, a few to each, since crowded bins sort slowly.
kernel void bin_balls(Field field, global const float4* balls, uint count, uint spare_bins, global uint* keys) {
    const uint i = get_global_id(0);
    if (i >= count) {
        return;
    }
    const float3 centre = (balls[i].xyz - field.origin) * field.steps_per_metre;
    const float radius = fabs(balls[i].w) * field.steps_per_metre;
    const bool matters = radius > 1e-3f && all(centre > -radius && centre < convert_float3(field.size) + radius);
    const int3 bin = bin_of(&field, centre);
    keys[i] =
        matters ? bin_number(&field, bin.x, bin.y, bin.z) : bin_number(&field, 0, 0, field.bins.z) + i % spare_bins;
}

kernel void gather_balls(Field field, global const float4* balls, uint count, global const uint* order,
                         global float4* sorted) {
    const uint i = get_global_id(0);
    if (i < count) {
        const float4 ball = balls[order[i]];
        const float radius = fmin(fabs(ball.w) * field.steps_per_metre, field.reach);
        sorted[i] =
            (float4)((ball.xyz - field.origin) * field.steps_per_metre, copysign(1 / (radius * radius), ball.w));
    }
}

#define EIGHT_STEPS (float8)(0, 1, 2, 3, 4, 5, 6, 7)

#if DEVICE_IS_GPU

// Each work-item gathers for a column of eight samples along z, so a warp's stores lie side by side.
kernel void sum_field(Field field, int first_slice, global const float4* restrict sorted,
                      global const uint* restrict starts, global float* restrict samples) {
    const int3 at = (int3)(get_global_id(0), get_global_id(1), first_slice + 8 * get_global_id(2));
    if (at.y >= field.size.y) {
        return;
    }
    const float3 place = convert_float3(at);
    float8 sums = 0;
    FOR_BALLS_NEAR(i, field, starts, place, place + (float3)(0, 0, 7)) {
        const float4 ball = sorted[i];
        const float3 offset = place - ball.xyz;
        const float across = offset.x * offset.x + offset.y * offset.y;
        if (across * fabs(ball.w) < 1) {
            const float8 along = offset.z + EIGHT_STEPS;
            sums += influence(&field, ball, across + along * along);
        }
    }
    float column[8];
    vstore8(sums, 0, column);
#pragma unroll
    for (int k = 0; k < 8; ++k) {
        if (at.z + k < field.size.z) {
            samples[((size_t)(at.z + k) * field.size.y + at.y) * field.row + at.x] = column[k];
        }
    }
}

#else

// Each work-item owns a slice, and adds to it the disc that each ball cuts from it.
kernel void sum_field(Field field, int first_slice, global const float4* restrict sorted,
                      global const uint* restrict starts, global float8* restrict samples) {
    const int z = first_slice + get_global_id(0);
    const int row = field.row / 8;
    global float8* slice = samples + (size_t)z * field.size.y * row;
    for (int i = 0; i < field.size.y * row; ++i) {
        slice[i] = 0;
    }
    const uint end = starts[bin_number(&field, 0, 0, bin_of(&field, z + field.reach).z + 1)];
    for (uint i = starts[bin_number(&field, 0, 0, bin_of(&field, z - field.reach).z)]; i < end; ++i) {
        const float4 ball = sorted[i];
        const float depth_squared = (z - ball.z) * (z - ball.z);
        if (depth_squared * fabs(ball.w) >= 1) {
            continue;
        }
        const float disc = sqrt(fabs(1 / fabs(ball.w) - depth_squared));
        const int top = max((int)(ball.y - disc + 1), 0);
        const int bottom = min((int)(ball.y + disc), field.size.y - 1);
        for (int x = max((int)(ball.x - disc + 1), 0) / 8; x <= min((int)(ball.x + disc) / 8, row - 1); ++x) {
            const float8 along = 8 * x - ball.x + EIGHT_STEPS;
            const float8 across = along * along + depth_squared;
            for (int y = top; y <= bottom; ++y) {
                slice[y * row + x] += influence(&field, ball, across + (y - ball.y) * (y - ball.y));
            }
        }
    }
}

#endif

// Gives each vertex the field's exact gradient as its normal, and a blend of the colours of the balls that reach it.
kernel void paint_vertices(Field field, global const float4* restrict sorted, global const uint* restrict starts,
                           global const uint* restrict order, global const float4* restrict ball_colors, uint first,
                           uint last, global Vertex* restrict vertices, global uint* restrict colors) {
    const uint vertex = first + get_global_id(0);
    if (vertex > last) {
        return;
    }
    const float3 position = vertices[vertex].xyz;
    const float3 place = (position - field.origin) * field.steps_per_metre;
    float3 outward = 0;
    float4 blend = 1e-12f; // Red, green, blue and their total weight. White where no ball reaches.
    FOR_BALLS_NEAR(i, field, starts, place, place) {
        const float4 ball = sorted[i];
        const float3 offset = place - ball.xyz;
        const float closeness = 1 - (offset.x * offset.x + offset.y * offset.y + offset.z * offset.z) * fabs(ball.w);
        if (closeness > 0) {
            outward += offset * (ball.w * steepness(&field, closeness));
            blend += (float4)(ball_colors[order[i]].xyz, 1) * (closeness * closeness);
        }
    }
    // A cap, on a wall of the box, keeps its flat normal.
    const float3 depth = fmin(place - 1, convert_float3(field.size - 2) - place);
    if (fmin(depth.x, fmin(depth.y, depth.z)) > 1e-3f && has_direction(outward)) {
        vertices[vertex] = (Vertex)(position, pack_normal(outward));
    }
    colors[vertex] = pack_color((float4)(sqrt(blend.xyz / blend.w), 1));
}
