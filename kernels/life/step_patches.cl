// Stepping two-state rules on a GPU, at the sizes where it beats strips. A work-group keeps a patch in its registers
// for up to 64 generations. A patch is a stack of teams, whose lanes hold ROWS rows each and pass the trios of their
// top and bottom rows through local memory. Its margins are the rows outside its band, and one lane that closes the
// ring: half of that lane's block is from the east of the patch, and half from the west.
//
// Where work-groups can wait for each other, one launch makes many passes (see schedule.cl).

#include "life/lanes.cl"

#include "life/edges.cl"
#include "life/schedule.cl"

#define LEFT_HALF 0xffffu // Of a block, in each of its words.
#define PAIRS (ROWS / 2)
#define BOARDS (DEVICE_HAS_PTX ? 2 : 1) // Taking turns spares a barrier, but takes over 32 KB.

// The strip in the left half of a lane. The extra columns at the end of one band and the start of the next are only
// margins too, so they also share a lane.
INLINE uint strip_at(Plan plan, uint place) {
    return 1 + place + place / (plan.columns - 1);
}

// One lane's part of a patch.
typedef struct {
    Strip left, right; // Of its two halves. They differ in the margin lane.
    int first_row;
    bool is_margin;
} Lane;

// The trios that lanes pass up and down.
typedef struct __attribute__((aligned(8))) {
    Trio tops[4][GROUP];
    Trio bottoms[4][GROUP];
} Board;

INLINE Lane my_lane(Plan plan, global const Column* columns, Spacing spacing, int depth, uint patch) {
    const int lane = get_local_id(0) % TEAM;
    const uint first = patch * (TEAM - 1);
    const bool is_margin = lane == TEAM - 1;
    return (Lane){
        strip_of(plan, columns, spacing, depth, strip_at(plan, first + lane), !is_margin),
        strip_of(plan, columns, spacing, depth, strip_at(plan, first + (is_margin ? 0 : lane + 1)) - 1, false),
        (int)get_local_id(0) / TEAM * ROWS - depth, is_margin};
}

INLINE void load_patch(Rows rows[PAIRS], global const Block* from, Lane lane, Spacing spacing) {
#pragma unroll
    for (int row = 0; row < ROWS; ++row) {
        put_block(&rows[row / 2], row % 2, 0, load_block(from, lane.left, spacing, lane.first_row + row));
    }
    if (lane.is_margin || lane.left.cells.x == 0) {
#pragma unroll
        for (int row = 0; row < ROWS; ++row) {
            const Block other = load_block(from, lane.right, spacing, lane.first_row + row);
            put_block(&rows[row / 2], row % 2, 0,
                      bitselect(other, block_of(&rows[row / 2], row % 2, 0), (Block)LEFT_HALF));
        }
    }
}

// A neighbour needs only one bit of each edge word. So without shuffles, all of a lane's bits cross in one trade.
INLINE uint4 trade_all_edges(const Rows rows[PAIRS], local uint4* board) {
    uint4 bits = 0;
#pragma unroll
    for (int pair = 0; pair < PAIRS; ++pair) {
        const uint4 own = edges_of(&rows[pair]);
        bits = (uint4)(funnel(bits.x, own.x, 1), funnel(bits.y, own.y, 1), funnel(own.z, bits.z, 31),
                       funnel(own.w, bits.w, 31));
    }
    return trade_edges(bits, board);
}

INLINE uint4 edges_for(const Rows rows[PAIRS], int pair, uint4 traded, local uint4* board) {
    const uint shift = 32 - PAIRS + pair;
    return can_shuffle(TEAM) ? swap_edges(&rows[pair], board) : (uint4)(traded.xy << shift, traded.zw >> shift);
}

INLINE void advance_patch(Rows rows[PAIRS], Lane lane, int parity, local Board* board, local uint4* edges) {
    const uint self = get_local_id(0);
    Trio trios[ROWS + 2][4]; // From the row above the lane's to the row below.
    uint4 traded = 0;
    if (!can_shuffle(TEAM)) {
        traded = trade_all_edges(rows, edges);
    } else if (BOARDS == 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    find_trios(&rows[0], edges_for(rows, 0, traded, edges), trios[1], trios[2]);
    find_trios(&rows[PAIRS - 1], edges_for(rows, PAIRS - 1, traded, edges), trios[ROWS - 1], trios[ROWS]);
#pragma unroll
    for (int word = 0; word < 4; ++word) {
        board->tops[word][self] = trios[1][word];
        board->bottoms[word][self] = trios[ROWS][word];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int word = 0; word < 4; ++word) {
        trios[0][word] = board->bottoms[word][(self - TEAM) % GROUP];
        trios[ROWS + 1][word] = board->tops[word][(self + TEAM) % GROUP];
    }
#pragma unroll
    for (int row = 0; row < ROWS; row += 2) {
        Rows* pair = &rows[row / 2];
        if (row + 4 < ROWS) {
            find_trios(pair + 1, edges_for(rows, row / 2 + 1, traded, edges), trios[row + 3], trios[row + 4]);
        }
#pragma unroll
        for (int word = 0; word < 4; ++word) {
            next_pair(trios[row][word], trios[row + 1][word], trios[row + 2][word], trios[row + 3][word],
                      &pair->word[0][word], &pair->word[1][word], parity);
        }
    }
    if (DEAD_EDGES) {
#pragma unroll
        for (int row = 0; row < ROWS; ++row) {
            const uint halves = bitselect(row_mask(lane.right, lane.first_row + row),
                                          row_mask(lane.left, lane.first_row + row), LEFT_HALF);
            trim(&rows[row / 2], row % 2, bitselect(lane.right.cells, lane.left.cells, (Block)LEFT_HALF) & halves);
        }
    }
}

// With two boards, taking two generations at a time makes each one's address a constant.
INLINE void advance_by(int generations, Rows rows[PAIRS], Lane lane, int parity, local Board boards[BOARDS],
                       local uint4* edges) {
    int done = 0;
    for (; BOARDS == 2 && done + 1 < generations; done += 2) {
        advance_patch(rows, lane, parity & 1, &boards[0], edges);
        advance_patch(rows, lane, ~parity & 1, &boards[BOARDS - 1], edges);
    }
    for (; done < generations; ++done) {
        advance_patch(rows, lane, (parity + done) & 1, &boards[done & (BOARDS - 1)], edges);
    }
}

// Even passes go from `from` to `to`, and odd ones back.
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
step_patches(global Block* ALONE from, global Block* ALONE to, Spacing spacing, Plan plan, global const Column* columns,
             Schedule schedule, int parity, global uint* progress) {
    local uint4 edges[GROUP];
    local Board boards[BOARDS];
    local uint ticket;
    Task task = first_task(schedule, progress, &ticket);
    const Lane lane = my_lane(plan, columns, spacing, schedule.depth, task.patch);
    do {
        wait_for_neighbours(schedule, task, progress);
        Rows rows[PAIRS];
        load_patch(rows, task.pass % 2 == 0 ? from : to, lane, spacing);
        const int before = task.pass * schedule.depth;
        // Queued passes have an even depth, because a parity that came from the ticket would not be known to be
        // uniform.
        advance_by(min(schedule.depth, schedule.generations - before), rows, lane, parity + (QUEUED ? 0 : before),
                   boards, edges);
#pragma unroll
        for (int pair = 0; pair < PAIRS; ++pair) {
            store_rows(task.pass % 2 == 0 ? to : from, &rows[pair], lane.left, spacing, lane.first_row + 2 * pair);
        }
        announce(task, progress);
    } while (RESIDENT && ++task.pass < schedule.passes);
}
