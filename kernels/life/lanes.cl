// What the two GPU kernels share: a lane is a work-item that holds rows of a block in its registers, and a team is
// TEAM lanes in a ring.

#include "life/strip.cl"

typedef uint Word;

#include "life/stage.cl"

// Two rows of a block.
typedef struct {
    Cells word[2][4];
} Rows;

#include "life/edges.cl"

// For each row: the last word of the lane to the west, and the first word of the lane to the east.
INLINE uint4 swap_edges(const Rows* rows, local uint4* board) {
    if (!can_shuffle(TEAM)) {
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return trade_edges(edges_of(rows), board);
}

INLINE void find_trios(const Rows* rows, uint4 edges, Trio upper[4], Trio lower[4]) {
#pragma unroll
    for (int row = 0; row < 2; ++row) {
        Word line[6];
#pragma unroll
        for (int word = 0; word < 4; ++word) {
            line[word + 1] = rows->word[row][word].plane[0];
        }
        line[0] = funnel(line[4], row == 0 ? edges.x : edges.y, 1);
        line[5] = funnel(row == 0 ? edges.z : edges.w, line[1], 31);
#pragma unroll
        for (int word = 0; word < 4; ++word) {
            (row == 0 ? upper : lower)[word] = trio_of(line[word], line[word + 1], line[word + 2]);
        }
    }
}

// All ones if the row lies between the top and bottom edges.
INLINE uint row_mask(Strip strip, int row) {
    return is_within(row, strip.own_from, strip.own_to) ? ~0u : 0;
}

// Kills what was born beyond a dead edge.
INLINE void trim(Rows* rows, int row, Block kept) {
#pragma unroll
    for (int word = 0; word < 4; ++word) {
        keep_only(&rows->word[row][word], word_of(kept, word));
    }
}

INLINE void put_block(Rows* rows, int row, int plane, Block block) {
#pragma unroll
    for (int word = 0; word < 4; ++word) {
        rows->word[row][word].plane[plane] = word_of(block, word);
    }
}

INLINE Block block_of(const Rows* rows, int row, int plane) {
    const Cells* words = rows->word[row];
    return (Block)(words[0].plane[plane], words[1].plane[plane], words[2].plane[plane], words[3].plane[plane]);
}

INLINE void store_rows(global Block* to, const Rows* rows, Strip strip, Spacing spacing, int first_row) {
#pragma unroll
    for (int row = 0; row < 2; ++row) {
        if (is_within(first_row + row, 0, strip.rows_to_write)) {
#pragma unroll
            for (int plane = 0; plane < PLANES; ++plane) {
                to[strip.own + (first_row + row) * spacing.stride + plane * spacing.plane_size] =
                    block_of(rows, row, plane);
            }
        }
    }
}
