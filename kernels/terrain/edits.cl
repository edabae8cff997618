// Reads the edited region: planes of cells that hold an opened heightmap, or what erosion and the brush have made of
// the generated land. Between cells it is a Catmull-Rom spline, and past its edges it fades out.

#include "terrain/block.cl"

// Without edits, the size is 0.
typedef struct { // @host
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

// What is read: `plane` less `baseline`, which may be null.
typedef struct {
    global const float* plane;
    global const float* baseline;
} Change;

// The spline along one row of cells.
INLINE float along_row(const Edits* edits, Change change, int row, int column, float4 weights) {
    const int first = edits->first + clamp(row, 0, edits->size.y - 1) * edits->pitch;
    float4 cells = four_cells(change.plane + first, column, edits->size.x);
    if (change.baseline) {
        cells -= four_cells(change.baseline + first, column, edits->size.x);
    }
    cells *= weights;
    return (cells.x + cells.y) + (cells.z + cells.w);
}

INLINE float cells_beyond(Place place, int size) {
    const float at = place.cell + place.fraction;
    return max(max(-at, at - (size - 1)), 0.0f);
}

// How much of the change shows, this far beyond an edge.
INLINE float presence(const Edits* edits, float beyond) {
    const float share = max(1 - beyond / edits->margin, 0.0f);
    return share * share * (3 - 2 * share);
}

INLINE float read_edits(const Edits* edits, Change change, Place x, Place z) {
    const float shown = presence(edits, max(cells_beyond(x, edits->size.x), cells_beyond(z, edits->size.y)));
    if (shown == 0) {
        return 0;
    }
    const float4 across = spline_weights(x.fraction);
    const float4 down = spline_weights(z.fraction);
    return shown * (down.x * along_row(edits, change, z.cell - 1, x.cell, across) +
                    down.y * along_row(edits, change, z.cell, x.cell, across) +
                    down.z * along_row(edits, change, z.cell + 1, x.cell, across) +
                    down.w * along_row(edits, change, z.cell + 2, x.cell, across));
}

// Samples on a grid share their rows of cells with the samples above them, so each row is read only once.
INLINE void add_on_grid(const Edits* edits, Change change, const Place columns[LANES], Grid samples,
                        Floats values[ROWS]) {
    float4 across[LANES];
    float shown_across[LANES];
    for (int lane = 0; lane < LANES; ++lane) {
        across[lane] = spline_weights(columns[lane].fraction);
        shown_across[lane] = presence(edits, cells_beyond(columns[lane], edits->size.x));
    }
    Floats rows[4] = {0.0f, 0.0f, 0.0f, 0.0f};
    int last_read = INT_MIN;
    FOR_EACH_ROW {
        const Place z = place_in_edits(samples.z + row * samples.step - edits->grid.z, edits->grid.step);
        const float shown = presence(edits, cells_beyond(z, edits->size.y));
        if (shown == 0) {
            continue;
        }
#pragma nounroll
        for (last_read = max(last_read, z.cell - 2); last_read < z.cell + 2; ++last_read) {
            float found[LANES];
            for (int lane = 0; lane < LANES; ++lane) {
                found[lane] = along_row(edits, change, last_read + 1, columns[lane].cell, across[lane]);
            }
            rows[0] = rows[1];
            rows[1] = rows[2];
            rows[2] = rows[3];
            rows[3] = load_lanes(found);
        }
        const float4 down = spline_weights(z.fraction);
        values[row] += min(load_lanes(shown_across), (Floats)shown) *
                       (down.x * rows[0] + down.y * rows[1] + down.z * rows[2] + down.w * rows[3]);
    }
}

INLINE void add_shifted(const Edits* edits, Change change, const Place columns[LANES], Grid samples, const Shift* shift,
                        Floats values[ROWS]) {
    const float cells_per_metre = 1 / spacing_of(edits->grid);
    FOR_EACH_ROW {
        const Place line = place_in_edits(samples.z + row * samples.step - edits->grid.z, edits->grid.step);
        float cells_x[LANES], cells_z[LANES], found[LANES];
        store_lanes(shift->x[row] * cells_per_metre, cells_x);
        store_lanes(shift->z[row] * cells_per_metre, cells_z);
        for (int lane = 0; lane < LANES; ++lane) {
            found[lane] =
                read_edits(edits, change, moved_place(columns[lane], cells_x[lane]), moved_place(line, cells_z[lane]));
        }
        values[row] += load_lanes(found);
    }
}

// Adds `plane` less `baseline` to a block's values. Any of the pointers but `values` may be null.
BLOCK_FUNCTION void add_edits(const Edits* edits, global const float* plane, global const float* baseline, Grid samples,
                              const Shift* shift, Floats values[ROWS]) {
    if (!plane) {
        return;
    }
    Place columns[LANES];
    for (int lane = 0; lane < LANES; ++lane) {
        columns[lane] = place_in_edits(samples.x + lane * samples.step - edits->grid.x, edits->grid.step);
    }
    if (shift) {
        add_shifted(edits, (Change){plane, baseline}, columns, samples, shift, values);
    } else if (columns[LANES - 1].cell > -2 - edits->margin && columns[0].cell < edits->size.x + edits->margin) {
        add_on_grid(edits, (Change){plane, baseline}, columns, samples, values);
    }
}
