// How the stepping kernels divide the universe, whatever its edges.
//
// A lane runs down a strip that is one block wide, through a pipeline of up to DEPTH generations, so memory is read
// and written once for all of them. It starts and ends that many rows outside its strip. A team is lanes side by
// side, which pass each other the cells at their edges, in a ring. Unless the ring is exactly one turn of a torus,
// the team's first and last lanes have a wrong neighbour: they write nothing, and teams overlap by two.
//
// The host lists the columns of blocks, and each band of rows has a strip in every one of them.

#include "life/cells.cl"

#define NOWHERE 0xffffffffu

typedef struct {
    uint above; // One row past the last row of what lies above, or NOWHERE.
    uint own;   // The top row, or NOWHERE for a column of dead cells.
    uint below; // The top row of what lies below, or NOWHERE.
    int width;  // The number of cells to write: 0 for a column that is there only as a neighbour.
} Column;

typedef struct {
    int columns;
    int column_rows;
    int band_rows;
    int team_lanes;
    int overlap; // 2, or 0 where a team is one turn of a torus.
} Plan;

typedef struct {
    Column column;
    int top;
    int rows_to_write;
} Strip;

INLINE Strip strip_of(Plan plan, global const Column* columns, int team, int lane) {
    const int index = team * (plan.team_lanes - plan.overlap) + lane;
    Strip strip = {columns[index % plan.columns], index / plan.columns * plan.band_rows, 0};
    const bool is_at_edge = plan.overlap != 0 && (lane == 0 || lane == plan.team_lanes - 1);
    if (!is_at_edge && strip.column.width > 0) {
        strip.rows_to_write = min(plan.band_rows, plan.column_rows - strip.top);
    }
    return strip;
}

// The index of the block `row` rows below the strip's top, or NOWHERE if it is dead or too far off to matter.
INLINE uint block_index(Strip strip, Plan plan, Spacing spacing, int row, int depth) {
    const int y = strip.top + row;
    const uint start = y < 0 ? strip.column.above : y < plan.column_rows ? strip.column.own : strip.column.below;
    const int offset = y < plan.column_rows ? y : y - plan.column_rows;
    return start == NOWHERE || y >= plan.column_rows + depth ? NOWHERE : start + offset * spacing.stride;
}
