// Stepping on a GPU (see strip.cl): a lane is a work-item, and its whole pipeline stays in registers.

#include "life/strip.cl"

typedef uint Word;

#include "life/stage.cl"

#define TEAM 32

// Two rows of a block.
typedef struct {
    Cells word[2][4];
} Rows;

// For each row: the last word of the lane to the west, and the first word of the lane to the east.
INLINE uint4 swap_edges(const Rows* rows, local uint4* board) {
    const uint4 own = (uint4)(rows->word[0][3].plane[0], rows->word[1][3].plane[0], rows->word[0][0].plane[0],
                              rows->word[1][0].plane[0]);
    const int west = (get_local_id(0) - 1) % TEAM;
    const int east = (get_local_id(0) + 1) % TEAM;
#if DEVICE_HAS_PTX
#define SHUFFLE(to, from, lane) asm volatile("shfl.sync.idx.b32 %0, %1, %2, 31, -1;" : "=r"(to) : "r"(from), "r"(lane))
    uint x, y, z, w;
    SHUFFLE(x, own.x, west);
    SHUFFLE(y, own.y, west);
    SHUFFLE(z, own.z, east);
    SHUFFLE(w, own.w, east);
    return (uint4)(x, y, z, w);
#else
    barrier(CLK_LOCAL_MEM_FENCE);
    board[get_local_id(0)] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    return (uint4)(board[west].xy, board[east].zw);
#endif
}

// The top 32 bits of the 64 in `high` and `low`, after a shift to the left.
INLINE Word funnel(Word high, Word low, int shift) {
#if DEVICE_HAS_PTX
    Word shifted;
    asm("shf.l.clamp.b32 %0, %1, %2, %3;" : "=r"(shifted) : "r"(low), "r"(high), "r"(shift));
    return shifted;
#else
    return high << shift | low >> (32 - shift);
#endif
}

INLINE void advance_block(Stage stages[4], Rows* rows, uint4 edges, int parity) {
    Word line[2][6];
#pragma unroll
    for (int row = 0; row < 2; ++row) {
#pragma unroll
        for (int word = 0; word < 4; ++word) {
            line[row][word + 1] = rows->word[row][word].plane[0];
        }
        line[row][0] = funnel(line[row][4], row == 0 ? edges.x : edges.y, 1);
        line[row][5] = funnel(row == 0 ? edges.z : edges.w, line[row][1], 31);
    }
#pragma unroll
    for (int word = 0; word < 4; ++word) {
        advance(&stages[word], &rows->word[0][word], trio_of(line[0][word], line[0][word + 1], line[0][word + 2]),
                &rows->word[1][word], trio_of(line[1][word], line[1][word + 1], line[1][word + 2]), parity);
    }
}

// Takes rows `y` and `y + 1` through the first `active` stages.
INLINE void advance_pipeline(Stage stages[DEPTH][4], Rows* rows, int active, int parity, int y, int height, Block mask,
                             local uint4* board) {
#pragma unroll
    for (int stage = 0; stage < DEPTH; ++stage) {
        const uint4 edges = swap_edges(rows, board); // Outside the branch, where PoCL takes minutes to build barriers.
        if (stage < active) {
            advance_block(stages[stage], rows, edges, (parity + stage) & 1);
#if DEAD_EDGES
#pragma unroll
            for (int i = 0; i < 8; ++i) {
                const bool is_inside = (uint)(y + i / 4 - stage - 1) < height;
                keep_only(&rows->word[i / 4][i % 4], is_inside ? word_of(mask, i % 4) : 0);
            }
#endif
        }
    }
}

INLINE Rows load_rows(global const Block* from, Strip strip, Plan plan, Spacing spacing, int first_row, int depth) {
    Rows rows;
#pragma unroll
    for (int row = 0; row < 2; ++row) {
        const uint index = block_index(strip, plan, spacing, first_row + row, depth);
#pragma unroll
        for (int plane = 0; plane < PLANES; ++plane) {
            const Block block = index != NOWHERE ? from[index + plane * spacing.plane_size] : 0;
#pragma unroll
            for (int word = 0; word < 4; ++word) {
                rows.word[row][word].plane[plane] = word_of(block, word);
            }
        }
    }
    return rows;
}

INLINE void store_rows(global Block* to, const Rows* rows, Strip strip, Spacing spacing, int first_row, Block mask) {
#pragma unroll
    for (int row = 0; row < 2; ++row) {
        const Cells* words = rows->word[row];
        if (first_row + row >= 0 && first_row + row < strip.rows_to_write) {
            const uint index = strip.column.own + (strip.top + first_row + row) * spacing.stride;
#pragma unroll
            for (int p = 0; p < PLANES; ++p) {
                to[index + p * spacing.plane_size] =
                    (Block)(words[0].plane[p], words[1].plane[p], words[2].plane[p], words[3].plane[p]) & mask;
            }
        }
    }
}

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void step_strips(global const Block* restrict from,
                                                                           global Block* restrict to, Spacing spacing,
                                                                           Plan plan, global const Column* columns,
                                                                           int depth, int parity) {
    local uint4 board[GROUP];
    const Strip strip = strip_of(plan, columns, get_global_id(0) / TEAM, get_global_id(0) % TEAM);
    const Block mask = leftmost(strip.column.width);
    const int end = plan.band_rows + depth;
    Stage stages[DEPTH][4] = {0};
    Rows next = load_rows(from, strip, plan, spacing, -depth, depth);

    // The pipeline fills by one stage for each pair of rows. Once it is full, the second loop has no branches.
    int row = -depth;
    for (; row < (depth < DEPTH ? end : depth); row += 2) {
        Rows rows = next;
        next = load_rows(from, strip, plan, spacing, row + 2, depth);
        advance_pipeline(stages, &rows, min((row + depth) / 2 + 1, depth), parity, strip.top + row, plan.column_rows,
                         mask, board);
        store_rows(to, &rows, strip, spacing, row - depth, mask);
    }
#pragma unroll UNROLL
    for (; row < end; row += 2) {
        Rows rows = next;
        next = load_rows(from, strip, plan, spacing, row + 2, depth);
        advance_pipeline(stages, &rows, DEPTH, parity, strip.top + row, plan.column_rows, mask, board);
        store_rows(to, &rows, strip, spacing, row - depth, mask);
    }
}
