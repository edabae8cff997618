// Stable counting sort: count each key, scan the counts into starts, and drop each item's index into its key's run.
// Atomics fill a run in any order, so a last pass puts each run into order of index, and results repeat exactly.

kernel void count_keys(global const uint* keys, uint count, global uint* starts, global uint* arrivals) {
    const uint item = get_global_id(0);
    if (item < count) {
        arrivals[item] = atomic_inc(&starts[keys[item]]);
    }
}

kernel void drop_into_runs(global const uint* keys, uint count, global const uint* starts, global const uint* arrivals,
                           global uint* runs) {
    const uint item = get_global_id(0);
    if (item < count) {
        runs[starts[keys[item]] + arrivals[item]] = item;
    }
}

kernel void order_runs(global const uint* keys, uint count, global const uint* starts, global const uint* runs,
                       global uint* order) {
    const uint item = get_global_id(0);
    if (item >= count) {
        return;
    }
    const uint first = starts[keys[item]];
    const uint end = starts[keys[item] + 1];
    uint place = first;
    for (uint other = first; other < end; ++other) {
        place += runs[other] < item;
    }
    order[place] = item;
}
