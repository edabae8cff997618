// Stepping on a GPU (see strip.cl). A lane's whole pipeline stays in its registers.

#include "life/lanes.cl"

// The pairs of rows that go down the pipeline together. Two spread the cost of the branches, but need more registers,
// and without PTX twice the barriers.
#define PAIRS (DEVICE_HAS_PTX && PLANES == 1 ? 2 : 1)

INLINE Rows load_rows(global const Block* from, Strip strip, Spacing spacing, int first_row) {
    Rows rows;
#pragma unroll
    for (int i = 0; i < 2 * PLANES; ++i) {
        put_block(&rows, i % 2, i / 2,
                  load_block(from + i / 2 * spacing.plane_size, strip, spacing, first_row + i % 2));
    }
    return rows;
}

// Takes two rows through one stage. `row` is where the upper result lies.
INLINE void advance_rows(Stage stages[4], Rows* rows, uint4 edges, int parity, Strip strip, int row) {
    Trio upper[4], lower[4];
    find_trios(rows, edges, upper, lower);
#pragma unroll
    for (int word = 0; word < 4; ++word) {
        advance(&stages[word], &rows->word[0][word], upper[word], &rows->word[1][word], lower[word], parity);
    }
    if (DEAD_EDGES) {
        trim(rows, 0, strip.cells & row_mask(strip, row));
        trim(rows, 1, strip.cells & row_mask(strip, row + 1));
    }
}

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void step_strips(global const Block* restrict from,
                                                                           global Block* restrict to, Spacing spacing,
                                                                           Plan plan, global const Column* columns,
                                                                           int depth, int parity) {
    local uint4 board[GROUP];
    const Strip strip = strip_of_lane(plan, columns, spacing, depth, get_global_id(0) / TEAM, get_global_id(0) % TEAM);
    Stage stages[DEPTH][4] = {0};
    Rows next[PAIRS];
#pragma unroll
    for (int pair = 0; pair < PAIRS; ++pair) {
        next[pair] = load_rows(from, strip, spacing, 2 * pair - depth);
    }
    for (int row = -depth; row < plan.band_rows + depth; row += 2 * PAIRS) {
        Rows rows[PAIRS];
#pragma unroll
        for (int pair = 0; pair < PAIRS; ++pair) {
            rows[pair] = next[pair];
            next[pair] = load_rows(from, strip, spacing, row + 2 * (PAIRS + pair)); // A turn ahead, to hide the wait.
        }
        const int active = min((row + depth) / 2 + PAIRS, depth); // Each pair of rows fills one more stage.
#pragma unroll
        for (int stage = 0; stage < DEPTH; ++stage) {
            uint4 edges[PAIRS]; // Swapped outside the branch, inside which PoCL takes minutes to build barriers.
#pragma unroll
            for (int pair = 0; pair < PAIRS; ++pair) {
                edges[pair] = swap_edges(&rows[pair], board);
            }
            if (stage < active) {
#pragma unroll
                for (int pair = 0; pair < PAIRS; ++pair) {
                    advance_rows(stages[stage], &rows[pair], edges[pair], (parity + stage) & 1, strip,
                                 row + 2 * pair - stage - 1);
                }
            }
        }
#pragma unroll
        for (int pair = 0; pair < PAIRS; ++pair) {
            store_rows(to, &rows[pair], strip, spacing, row + 2 * pair - depth);
        }
    }
}
