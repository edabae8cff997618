// Reads the edited region: planes of cells that hold an opened heightmap, or what erosion and the brush have made of
// the generated land. Between cells it is a Catmull-Rom spline, and past its edges it fades out.

#include "terrain/block.cl"

// Matches Edits::Layout in engine/sims/terrain/edits.hpp. Without edits, the size is 0.
typedef struct {
    Grid grid;
    int2 size;
    int pitch;
    int first;     // The index of the first cell.
    float margin;  // Cells over which it fades out.
    int is_opened; // It replaces the generated land.
} Edits;

typedef struct {
    int cell;
    float fraction;
} Place;

// Division of whole numbers puts a sample that lies on a cell exactly on it.
INLINE Place place_in_edits(long from_first_cell, long step) {
    const long cell = from_first_cell / step;
    return (Place){clamp(cell, -(1L << 30), 1L << 30), (float)(from_first_cell - cell * step) / step};
}

INLINE Place moved_place(Place from, float cells) {
    const float whole = (from.fraction + cells - 0.5f + ROUNDER) - ROUNDER;
    return (Place){from.cell + (int)whole, from.fraction + cells - whole};
}

INLINE float4 spline_weights(float t) {
    return (float4)(0, 1, 0, 0) + t * ((float4)(-0.5f, 0, 0.5f, 0) +
                                       t * ((float4)(1, -2.5f, 2, -0.5f) + t * (float4)(-0.5f, 1.5f, -1.5f, 0.5f)));
}

INLINE float4 four_cells(global const float* row, int x, int width) {
    if (x >= 1 && x + 2 < width) {
        return vload4(0, row + x - 1);
    }
    const int4 at = clamp(x + (int4)(-1, 0, 1, 2), (int4)0, (int4)(width - 1));
    return (float4)(row[at.x], row[at.y], row[at.z], row[at.w]);
}

// `plane` less `baseline`, which may be null.
INLINE float read_edits(const Edits* edits, global const float* plane, global const float* baseline, Place x, Place z) {
    const float2 at = (float2)(x.cell + x.fraction, z.cell + z.fraction);
    const float2 beyond = max(-at, at - convert_float2(edits->size - 1));
    const float presence = 1 - max(max(beyond.x, beyond.y), 0.0f) / edits->margin;
    if (presence <= 0) {
        return 0;
    }
    const float4 down = spline_weights(z.fraction);
    const float weights[4] = {down.x, down.y, down.z, down.w};
    float4 columns = 0;
#pragma unroll
    for (int j = 0; j < 4; ++j) {
        const int row = edits->first + clamp(z.cell + j - 1, 0, edits->size.y - 1) * edits->pitch;
        const float4 cells = four_cells(plane + row, x.cell, edits->size.x);
        columns += weights[j] * (baseline ? cells - four_cells(baseline + row, x.cell, edits->size.x) : cells);
    }
    columns *= spline_weights(x.fraction);
    return (columns.x + columns.y + columns.z + columns.w) * presence * presence * (3 - 2 * presence);
}

// Adds `plane` less `baseline` to a block's values. Any of the pointers but `values` may be null.
BLOCK_FUNCTION void add_edits(const Edits* edits, global const float* plane, global const float* baseline, Grid samples,
                              const Shift* shift, Floats values[ROWS]) {
    if (!plane) {
        return;
    }
    const float cells_per_metre = 1 / spacing_of(edits->grid);
    Place columns[LANES];
    for (int lane = 0; lane < LANES; ++lane) {
        columns[lane] = place_in_edits(samples.x + lane * samples.step - edits->grid.x, edits->grid.step);
    }
    FOR_EACH_ROW {
        const Place z = place_in_edits(samples.z + row * samples.step - edits->grid.z, edits->grid.step);
        float cells_x[LANES], cells_z[LANES], found[LANES];
        store_lanes(shift ? shift->x[row] * cells_per_metre : (Floats)0.0f, cells_x);
        store_lanes(shift ? shift->z[row] * cells_per_metre : (Floats)0.0f, cells_z);
        for (int lane = 0; lane < LANES; ++lane) {
            found[lane] = read_edits(edits, plane, baseline, moved_place(columns[lane], cells_x[lane]),
                                     moved_place(z, cells_z[lane]));
        }
        values[row] += load_lanes(found);
    }
}
