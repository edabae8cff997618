// Sums TERM(x) over each span of an array of Element, in a fixed order. The host adds up the spans.

kernel void reduce_spans(global const Element* values, ulong count, uint span, global Total* totals) {
    const ulong first = (ulong)get_group_id(0) * span;
    const ulong end = min(first + span, count);
    const uint item = get_local_id(0);

    // Kahan's trick carries along what rounding drops from a float sum. For integers it stays 0.
    Total sum = 0;
    Total excess = 0;
    for (ulong i = first + item; i < end; i += GROUP) {
        const Element x = values[i];
        const Total term = (Total)(TERM(x)) - excess;
        const Total next = sum + term;
        excess = (next - sum) - term;
        sum = next;
    }

    local Total sums[GROUP];
    sums[item] = sum;
    for (uint width = GROUP / 2; width > 0; width /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < width) {
            sums[item] += sums[item + width];
        }
    }
    if (item == 0) {
        totals[get_group_id(0)] = sums[0];
    }
}
