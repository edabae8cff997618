// How a lane (see lanes.cl) learns the cells beside its own.

#include "common/shuffle.cl"

// The last word of each row, and then the first of each.
INLINE uint4 edges_of(const Rows* rows) {
    return (uint4)(rows->word[0][3].plane[0], rows->word[1][3].plane[0], rows->word[0][0].plane[0],
                   rows->word[1][0].plane[0]);
}

// The first two words of the lane to the west, and the last two of the lane to the east.
// Without shuffles, a barrier must come between two calls.
INLINE uint4 trade_edges(uint4 own, local uint4* board) {
    const int first = get_local_id(0) / TEAM * TEAM;
    const int west = first + (get_local_id(0) - 1) % TEAM;
    const int east = first + (get_local_id(0) + 1) % TEAM;
    if (can_shuffle(TEAM)) {
        return (uint4)(from_item(own.x, west), from_item(own.y, west), from_item(own.z, east), from_item(own.w, east));
    }
    board[get_local_id(0)] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    return (uint4)(board[west].xy, board[east].zw);
}
