// Stepping on a CPU (see strip.cl): a work-item is a whole team, and a Word holds the same word of eight lanes.
// Of a team of n vectors, lane i * n + v is element i of vector v, so that neighbours are in the next vector.
// There are too few registers for a pipeline, so a batch of rows goes through one stage at a time, in the L1 cache.

#include "life/strip.cl"

typedef uint8 Word;

#include "life/stage.cl"

#define BATCH 8
#define MAX_VECTORS (TEAM / 8)

// Some rows of a team, word by word.
typedef struct {
    Cells cells[MAX_VECTORS * 4][BATCH];
} Batch;

// Turns eight blocks into their four words, or back: each half of the vectors is a 4 x 4 matrix.
INLINE void transpose(Word m[4]) {
#define PAIR_LOW(a, b) (Word)(a.s0, b.s0, a.s1, b.s1, a.s4, b.s4, a.s5, b.s5)
#define PAIR_HIGH(a, b) (Word)(a.s2, b.s2, a.s3, b.s3, a.s6, b.s6, a.s7, b.s7)
    const Word a = PAIR_LOW(m[0], m[2]), b = PAIR_LOW(m[1], m[3]), c = PAIR_HIGH(m[0], m[2]), d = PAIR_HIGH(m[1], m[3]);
    m[0] = PAIR_LOW(a, b);
    m[1] = PAIR_HIGH(a, b);
    m[2] = PAIR_LOW(c, d);
    m[3] = PAIR_HIGH(c, d);
}

// Loads one vector's words of a batch. `strips` are its eight lanes.
INLINE void load_rows(Cells words[4][BATCH], global const Block* from, const Strip strips[8], Spacing spacing,
                      int first_row) {
    for (int plane = 0; plane < PLANES; ++plane, from += spacing.plane_size) {
        Block blocks[8][BATCH];
        for (int lane = 0; lane < 8; ++lane) {
            const Strip strip = strips[lane];
            if (first_row >= strip.own_from && first_row + BATCH <= min(strip.own_to, strip.live_to)) {
                global const Block* top = from + block_index(strip, spacing, first_row);
#pragma unroll
                for (int row = 0; row < BATCH; ++row) {
                    blocks[lane][row] = top[(size_t)row * spacing.stride];
                }
            } else {
#pragma nounroll
                for (int row = 0; row < BATCH; ++row) {
                    blocks[lane][row] = load_block(from, strip, spacing, first_row + row);
                }
            }
        }
#pragma nounroll
        for (int row = 0; row < BATCH; ++row) {
            Word m[4];
#pragma unroll
            for (int lane = 0; lane < 4; ++lane) {
                m[lane] = (Word)(blocks[lane][row], blocks[lane + 4][row]);
            }
            transpose(m);
#pragma unroll
            for (int word = 0; word < 4; ++word) {
                words[word][row].plane[plane] = m[word];
            }
        }
    }
}

INLINE void store_rows(global Block* to, const Cells words[4][BATCH], const Strip strips[8], Spacing spacing,
                       int first_row) {
    for (int plane = 0; plane < PLANES; ++plane, to += spacing.plane_size) {
        Block blocks[8][BATCH];
#pragma nounroll
        for (int row = 0; row < BATCH; ++row) {
            Word m[4];
#pragma unroll
            for (int word = 0; word < 4; ++word) {
                m[word] = words[word][row].plane[plane];
            }
            transpose(m);
#pragma unroll
            for (int lane = 0; lane < 4; ++lane) {
                blocks[lane][row] = m[lane].lo;
                blocks[lane + 4][row] = m[lane].hi;
            }
        }
        for (int lane = 0; lane < 8; ++lane) {
            const int end = min(BATCH, strips[lane].rows_to_write - first_row);
            const uint top = strips[lane].own + first_row * spacing.stride;
#pragma nounroll
            for (int row = max(0, -first_row); row < end; ++row) {
                to[top + row * spacing.stride] = blocks[lane][row];
            }
        }
    }
}

// Takes one vector's words through a stage. `y` is the row of each lane's first result.
INLINE void advance_words(Stage stages[4], const Cells from[4][BATCH], Cells to[4][BATCH], const Cells west[BATCH],
                          const Cells east[BATCH], const Word masks[4], int8 y, int height, int parity) {
#pragma unroll
    for (int word = 0; word < 4; ++word) {
        Stage stage = stages[word];
#if USES_SUMS && PLANES == 1
#pragma unroll
#else
#pragma nounroll // A longer circuit gains nothing from copies, which take seconds to build.
#endif
        for (int row = 0; row < BATCH; row += 2) {
            Cells cells[2];
            Trio trios[2];
#pragma unroll
            for (int i = 0; i < 2; ++i) {
#define ALIVE(word) from[(word)&3][row + i].plane[0]
                cells[i] = from[word][row + i];
                trios[i] =
                    trio_of(word > 0 ? ALIVE(word - 1) : funnel(ALIVE(3), west[row + i].plane[0], 1), ALIVE(word),
                            word < 3 ? ALIVE(word + 1) : funnel(east[row + i].plane[0], ALIVE(0), 31));
            }
            advance(&stage, &cells[0], trios[0], &cells[1], trios[1], parity);
#pragma unroll
            for (int i = 0; i < 2; ++i) {
#if DEAD_EDGES
                keep_only(&cells[i], masks[word] & as_uint8(as_uint8(y + row + i) < height));
#endif
                to[word][row + i] = cells[i];
            }
        }
        stages[word] = stage;
    }
}

kernel void step_strips(global const Block* restrict from, global Block* restrict to, Spacing spacing, Plan plan,
                        global const Column* columns, int depth, int parity) {
    const int vectors = plan.team_lanes / 8;
    Strip strips[MAX_VECTORS][8];
    Word masks[MAX_VECTORS][4]; // These two are for dead edges.
    int tops[MAX_VECTORS][8];
    for (int v = 0; v < vectors; ++v) {
        for (int i = 0; i < 8; ++i) {
            strips[v][i] = strip_of_lane(plan, columns, spacing, depth, get_global_id(0), i * vectors + v);
            tops[v][i] = -strips[v][i].own_from;
        }
        for (int i = 0; i < 4; ++i) {
            masks[v][i] = (Word)(strips[v][i].cells, strips[v][i + 4].cells);
        }
        transpose(masks[v]);
    }

    Stage stages[DEPTH][MAX_VECTORS][4]; // What these hold at first reaches no row that is written.
    Batch batches[2];
    for (int row = -depth; row < plan.band_rows + depth; row += BATCH) {
        Batch* batch = &batches[0];
        for (int v = 0; v < vectors; ++v) {
            load_rows(&batch->cells[4 * v], from, strips[v], spacing, row);
        }
        for (int stage = 0; stage < min(depth, (row + depth + BATCH) / 2); ++stage) {
            Cells west_end[BATCH], east_end[BATCH]; // The ring closes, one element along.
            for (int i = 0; i < BATCH; ++i) {
                west_end[i].plane[0] = batch->cells[4 * vectors - 1][i].plane[0].s70123456;
                east_end[i].plane[0] = batch->cells[0][i].plane[0].s12345670;
            }
            Batch* next = &batches[(stage + 1) & 1];
            for (int v = 0; v < vectors; ++v) {
                advance_words(stages[stage][v], &batch->cells[4 * v], &next->cells[4 * v],
                              v > 0 ? batch->cells[4 * v - 1] : west_end,
                              v < vectors - 1 ? batch->cells[4 * v + 4] : east_end, masks[v],
                              vload8(0, tops[v]) + row - stage - 1, plan.column_rows, (parity + stage) & 1);
            }
            batch = next;
        }
        for (int v = 0; v < vectors; ++v) {
            store_rows(to, &batch->cells[4 * v], strips[v], spacing, row - depth);
        }
    }
}
