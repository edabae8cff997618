// Prefix sums across one work-group, for kernels in which each work-item has a count of things to write.

#include "common/shuffle.cl"

#define WARP 32

// The sum of `value` over this work-item and those before it in its run of WARP.
static inline uint warp_inclusive_sum(uint value, local uint* scratch) {
    const uint item = get_local_id(0);
    if (can_shuffle(WARP)) {
#pragma unroll // In PoCL 6.0, a shuffle that is repeated overwrites what the last turn is still reading.
        for (uint distance = 1; distance < WARP; distance *= 2) {
            const uint below = from_item(value, item - distance);
            value += item % WARP >= distance ? below : 0;
        }
        return value;
    }
    scratch[item] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint lane = 0; lane < WARP - 1; ++lane) { // The whole run reads one number at a time, which is quick.
        const uint other = scratch[item / WARP * WARP + lane];
        value += lane < item % WARP ? other : 0;
    }
    return value;
}

// The sum of `value` over the work-items before this one, and in `total` over all of them.
// Every item of a one-dimensional group of `size`, a multiple of WARP, must call it. `scratch` holds `size` numbers.
uint group_exclusive_sum(uint value, uint* total, local uint* scratch, uint size) {
    const uint item = get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE); // An earlier call may still be reading the scratch.
    const uint through = warp_inclusive_sum(value, scratch);
    if (item % WARP == WARP - 1) {
        scratch[item] = through;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    uint before = through - value;
    *total = 0;
    for (uint last = WARP - 1; last < size; last += WARP) {
        before += last < item ? scratch[last] : 0;
        *total += scratch[last];
    }
    return before;
}
