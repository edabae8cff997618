// How the stepping kernels divide the universe, whatever its edges. The technique is temporal blocking with
// overlapped tiles, on bit-sliced cells.
//
// A lane runs down a strip that is one block wide, through a pipeline of up to DEPTH generations, so memory is read
// and written once for all of them. It starts and ends that many rows outside its strip. A team is lanes side by
// side, which pass each other the cells at their edges, in a ring. Unless the ring is exactly one turn of a torus,
// the team's first and last lanes have a wrong neighbour: they write nothing, and teams overlap by two.
//
// The host lists the columns of blocks, and each band of rows has a strip in every one of them.

#include "life/cells.cl"

typedef struct { // @host
    uint above;  // One row past the last row of what lies above, or NOWHERE.
    uint own;    // The top row, or NOWHERE for a column of dead cells.
    uint below;  // The top row of what lies below, or NOWHERE.
    int width;   // The number of cells to write: 0 for a column that is there only as a neighbour.
} Column;

typedef struct { // @host
    int first_column;
    int columns;
    int column_rows;
    int band_rows;
    int team_lanes;
    int overlap; // The lanes that two teams have in common.
} Plan;

// A row's block has the index `above`, `own` or `below`, plus the row times the stride. Rows count from the strip's
// top.
typedef struct {
    uint above, own, below;
    int own_from, own_to;   // The rows of the column itself.
    int live_from, live_to; // The rows that are worth loading. The others are dead, or too far off to matter.
    int rows_to_write;
    Block cells; // Those that lie between the left and right edges.
} Strip;

// Strips are numbered across each band in turn.
INLINE Strip strip_of(Plan plan, global const Column* columns, Spacing spacing, int depth, uint number, bool writes) {
    const Column column = columns[plan.first_column + number % plan.columns];
    const int top = number / plan.columns * plan.band_rows;
    const int end = plan.column_rows - top;
    const int live_from = column.above != NOWHERE ? -depth : -top;
    const int live_to = min(column.below != NOWHERE ? end + depth : end, plan.band_rows + depth);
    return (Strip){column.above + top * spacing.stride,
                   column.own + top * spacing.stride,
                   column.below - end * spacing.stride,
                   -top,
                   end,
                   live_from,
                   column.own != NOWHERE ? max(live_to, live_from) : live_from,
                   writes && column.width > 0 ? clamp(end, 0, plan.band_rows) : 0,
                   leftmost(column.width)};
}

INLINE Strip strip_of_lane(Plan plan, global const Column* columns, Spacing spacing, int depth, int team, int lane) {
    const bool writes = plan.overlap == 0 || (lane > 0 && lane < plan.team_lanes - 1);
    return strip_of(plan, columns, spacing, depth, team * (plan.team_lanes - plan.overlap) + lane, writes);
}

INLINE bool is_within(int row, int from, int to) {
    return (uint)(row - from) < (uint)(to - from);
}

INLINE uint block_index(Strip strip, Spacing spacing, int row) {
    return (row < strip.own_from ? strip.above : row < strip.own_to ? strip.own : strip.below) + row * spacing.stride;
}

INLINE Block load_block(global const Block* plane, Strip strip, Spacing spacing, int row) {
    return is_within(row, strip.live_from, strip.live_to) ? plane[block_index(strip, spacing, row)] : 0;
}
