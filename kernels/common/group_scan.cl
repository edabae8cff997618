// Prefix sums across one work-group, for kernels in which each work-item has a count of things to write.

#define WARP 32

#if DEVICE_HAS_PTX
// The sum of `value` over this lane and those below it. A warp's lanes read each other's registers directly.
uint warp_inclusive_sum(uint value, uint lane) {
    for (uint distance = 1; distance < WARP; distance *= 2) {
        uint below;
        asm volatile("shfl.sync.up.b32 %0, %1, %2, 0, -1;" : "=r"(below) : "r"(value), "r"(distance));
        value += lane >= distance ? below : 0;
    }
    return value;
}
#endif

// The sum of `value` over the work-items before this one, and in `total` over all of them.
// Every item of a one-dimensional group of `size`, a multiple of WARP, must call it. `scratch` holds `size` numbers.
uint group_exclusive_sum(uint value, uint* total, local uint* scratch, uint size) {
    const uint item = get_local_id(0);
    uint before = 0;
    *total = 0;
    barrier(CLK_LOCAL_MEM_FENCE); // An earlier call may still be reading the scratch.
#if DEVICE_HAS_PTX
    const uint through = warp_inclusive_sum(value, item % WARP);
    before = through - value;
    if (item % WARP == WARP - 1) {
        scratch[item] = through;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#else
    scratch[item] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < size / WARP) {
        for (uint i = item * WARP + 1; i < (item + 1) * WARP; ++i) {
            scratch[i] += scratch[i - 1];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    before = scratch[item] - value;
#endif
    // The last slot of each warp now holds that warp's sum.
    for (uint last = WARP - 1; last < size; last += WARP) {
        before += last < item ? scratch[last] : 0;
        *total += scratch[last];
    }
    return before;
}
