// Stepping on a GPU when the universe is too small for tall strips. A work-group keeps a whole patch in its registers
// for up to 64 generations. A patch is a stack of teams, whose lanes hold ROWS rows each and pass the trios of their
// top and bottom rows through local memory. Its margins are the rows outside its band, and one lane that closes the
// ring: half of that lane's block is from the east of the patch, and half from the west.

#include "life/lanes.cl"

#define LEFT_HALF 0xffffu // Of a block, in each of its words.
#define PAIRS (ROWS / 2)
#define BOARDS (DEVICE_HAS_PTX ? 2 : 1) // Taking turns spares a barrier, where swap_edges has none.

// The strip in the left half of a lane. The extra columns at the end of one band and the start of the next are only
// margins too, so they also share a lane.
INLINE uint strip_at(Plan plan, uint place) {
    return 1 + place + place / (plan.columns - 1);
}

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void step_patches(global const Block* restrict from,
                                                                            global Block* restrict to, Spacing spacing,
                                                                            Plan plan, global const Column* columns,
                                                                            int depth, int parity) {
    local uint4 board[GROUP];
    local Trio tops[BOARDS][4][GROUP] __attribute__((aligned(8)));
    local Trio bottoms[BOARDS][4][GROUP] __attribute__((aligned(8)));
    const uint self = get_local_id(0);
    const int lane = self % TEAM;
    const int first_row = self / TEAM * ROWS - depth;
    const uint first = get_group_id(0) * (TEAM - 1);
    const bool is_margin = lane == TEAM - 1;
    const Strip left = strip_of(plan, columns, spacing, depth, strip_at(plan, first + lane), !is_margin);
    const Strip right =
        strip_of(plan, columns, spacing, depth, strip_at(plan, first + (is_margin ? 0 : lane + 1)) - 1, false);

    Rows rows[PAIRS];
#pragma unroll
    for (int row = 0; row < ROWS; ++row) {
        put_block(&rows[row / 2], row % 2, 0, load_block(from, left, spacing, first_row + row));
    }
    if (is_margin || left.cells.x == 0) {
#pragma unroll
        for (int row = 0; row < ROWS; ++row) {
            const Block other = load_block(from, right, spacing, first_row + row);
            put_block(&rows[row / 2], row % 2, 0,
                      bitselect(other, block_of(&rows[row / 2], row % 2, 0), (Block)LEFT_HALF));
        }
    }

    for (int generation = 0; generation < depth; ++generation) {
        const int turn = generation % BOARDS;
        Trio trios[ROWS + 2][4]; // From the row above the lane's to the row below.
        find_trios(&rows[0], swap_edges(&rows[0], board), trios[1], trios[2]);
        find_trios(&rows[PAIRS - 1], swap_edges(&rows[PAIRS - 1], board), trios[ROWS - 1], trios[ROWS]);
#pragma unroll
        for (int word = 0; word < 4; ++word) {
            tops[turn][word][self] = trios[1][word];
            bottoms[turn][word][self] = trios[ROWS][word];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (int word = 0; word < 4; ++word) {
            trios[0][word] = bottoms[turn][word][(self - TEAM) % GROUP];
            trios[ROWS + 1][word] = tops[turn][word][(self + TEAM) % GROUP];
        }
#pragma unroll
        for (int row = 0; row < ROWS; row += 2) {
            Rows* pair = &rows[row / 2];
            if (row + 4 < ROWS) {
                find_trios(pair + 1, swap_edges(pair + 1, board), trios[row + 3], trios[row + 4]);
            }
#pragma unroll
            for (int word = 0; word < 4; ++word) {
                next_pair(trios[row][word], trios[row + 1][word], trios[row + 2][word], trios[row + 3][word],
                          &pair->word[0][word], &pair->word[1][word], (parity + generation) & 1);
            }
        }
        if (DEAD_EDGES) {
#pragma unroll
            for (int row = 0; row < ROWS; ++row) {
                const uint halves =
                    bitselect(row_mask(right, first_row + row), row_mask(left, first_row + row), LEFT_HALF);
                trim(&rows[row / 2], row % 2, bitselect(right.cells, left.cells, (Block)LEFT_HALF) & halves);
            }
        }
    }
#pragma unroll
    for (int pair = 0; pair < PAIRS; ++pair) {
        store_rows(to, &rows[pair], left, spacing, first_row + 2 * pair);
    }
}
