// Looks into a sketch's buffers: compares two, and shows one as a heat map. NUMBER is the type of their numbers.

#include "common/color.cl"

#if DEVICE_HAS_DOUBLES
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

// `finding` is the least index at which they differ, and the step at which they first did. Both start as UINT_MAX.
kernel void find_difference(global const NUMBER* left, global const NUMBER* right, uint count, float tolerance,
                            global uint* finding) {
    const uint i = get_global_id(0);
    if (i >= count || left[i] == right[i] || finding[1] != UINT_MAX) {
        return;
    }
    const float gap = left[i] > right[i] ? left[i] - right[i] : right[i] - left[i];
    const float scale = fmax(1, fmax(fabs((float)left[i]), fabs((float)right[i])));
    if (tolerance == 0 || !(gap > 0 && gap <= tolerance * scale && isfinite(gap))) {
        atomic_min(finding, i);
    }
}

kernel void keep_difference(global const NUMBER* left, global const NUMBER* right, uint step, global uint* finding,
                            global NUMBER* values) {
    if (finding[0] != UINT_MAX && finding[1] == UINT_MAX) {
        finding[1] = step;
        values[0] = left[finding[0]];
        values[1] = right[finding[0]];
    }
}

// A float's bits, changed so that as an int they sort as the float does. Doing it twice undoes it.
int sortable(int bits) {
    return bits < 0 ? bits ^ INT_MAX : bits;
}

// Each work-item takes 256 of the numbers. `range` starts as INT_MAX and INT_MIN.
kernel void find_range(global const NUMBER* numbers, uint count, global int* range) {
    float low = INFINITY;
    float high = -INFINITY;
    for (ulong i = get_global_id(0); i < count; i += get_global_size(0)) {
        const float value = numbers[i];
        low = isfinite(value) ? fmin(low, value) : low;
        high = isfinite(value) ? fmax(high, value) : high;
    }
    atomic_min(range, sortable(as_int(low)));
    atomic_max(range + 1, sortable(as_int(high)));
}

// The numbers fill the picture in `grid` columns and rows, from the top left. NaN is green, and an infinity cyan.
kernel void paint_heat_map(global const NUMBER* numbers, uint count, int2 grid, global const int* range, int2 size,
                           global uint* pixels) {
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (at.x >= size.x || at.y >= size.y) {
        return;
    }
    const ulong i = (ulong)(size.y - 1 - at.y) * grid.y / size.y * grid.x + (ulong)at.x * grid.x / size.x;
    float3 color = 0.08f;
    if (i < count) {
        const float value = numbers[i];
        const float low = as_float(sortable(range[0]));
        const float heat = (value - low) / fmax(as_float(sortable(range[1])) - low, FLT_MIN);
        color = (float3)(0.04f + 0.96f * smoothstep(0.0f, 0.75f, heat), 0.04f + 0.9f * smoothstep(0.35f, 1.0f, heat),
                         0.14f + 0.33f * sinpi(fmin(1.4f * heat, 1)) + 0.55f * smoothstep(0.8f, 1.0f, heat));
        color = isnan(value) ? (float3)(0, 1, 0) : isinf(value) ? (float3)(0, 1, 1) : color;
    }
    pixels[at.y * size.x + at.x] = pack_color((float4)(color, 1));
}
