// Exclusive prefix sum by reduce-then-scan: two passes over equal spans of the input.
// The first pass sums each span. In the second, each span adds up the sums before it and scans itself from there.
// On a GPU a work-group walks a span together; on a CPU one work-item runs along it.

#include "common/group_scan.cl"

#if DEVICE_IS_GPU

#define PER_ITEM 4

kernel void sum_spans(global const uint* values, uint count, uint span, global uint* sums) {
    local uint scratch[GROUP];
    const uint first = get_group_id(0) * span;
    const uint end = min(first + span, count);
    uint sum = 0;
    for (uint i = first + get_local_id(0); i < end; i += GROUP) {
        sum += values[i];
    }
    uint total;
    group_exclusive_sum(sum, &total, scratch, GROUP);
    if (get_local_id(0) == 0) {
        sums[get_group_id(0)] = total;
    }
}

void load_own(global const uint* values, uint mine, uint end, uint* own) {
    for (uint k = 0; k < PER_ITEM; ++k) {
        own[k] = mine + k < end ? values[mine + k] : 0;
    }
}

kernel void scan_spans(global uint* values, uint count, uint span, global const uint* sums, global uint* grand_total) {
    local uint scratch[GROUP];
    const uint first = get_group_id(0) * span;
    const uint end = min(first + span, count);
    // Each tile is asked for a turn early, so that its wait overlaps the work on the one before.
    uint ahead[PER_ITEM];
    load_own(values, first + get_local_id(0) * PER_ITEM, end, ahead);

    uint share = 0;
    for (uint i = get_local_id(0); i < get_group_id(0); i += GROUP) {
        share += sums[i];
    }
    uint running;
    group_exclusive_sum(share, &running, scratch, GROUP);

    for (uint tile = first; tile < end; tile += GROUP * PER_ITEM) {
        const uint mine = tile + get_local_id(0) * PER_ITEM;
        uint own[PER_ITEM];
        uint sum = 0;
        for (uint k = 0; k < PER_ITEM; ++k) {
            own[k] = ahead[k];
            sum += own[k];
        }
        load_own(values, mine + GROUP * PER_ITEM, end, ahead);
        uint tile_total;
        uint before = running + group_exclusive_sum(sum, &tile_total, scratch, GROUP);
        for (uint k = 0; k < PER_ITEM; ++k) {
            if (mine + k < end) {
                values[mine + k] = before;
            }
            before += own[k];
        }
        running += tile_total;
    }
    if (end == count && get_local_id(0) == 0) {
        *grand_total = running;
    }
}

#else

kernel void sum_spans(global const uint* values, uint count, uint span, global uint* sums) {
    const size_t first = get_global_id(0) * span;
    const size_t end = min(first + span, (size_t)count);
    uint sum = 0;
    for (size_t i = first; i < end; ++i) {
        sum += values[i];
    }
    sums[get_global_id(0)] = sum;
}

kernel void scan_spans(global uint* values, uint count, uint span, global const uint* sums, global uint* grand_total) {
    uint running = 0;
    for (size_t i = 0; i < get_global_id(0); ++i) {
        running += sums[i];
    }
    const size_t first = get_global_id(0) * span;
    const size_t end = min(first + span, (size_t)count);
    for (size_t i = first; i < end; ++i) {
        const uint value = values[i];
        values[i] = running;
        running += value;
    }
    if (end == count) {
        *grand_total = running;
    }
}

#endif
