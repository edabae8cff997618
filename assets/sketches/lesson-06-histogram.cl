// Lesson 6. Many work-items, few results: a histogram, its largest bin, and its running total.
//
// @param int n = 200000 [256, 100000000] log gpu=10000000 small=2000000   Samples.
//
// @buffer uchar samples[n]
// @buffer uint plain[256]
// @buffer uint bins[256]
// @buffer uint largest[1]
// @buffer uint totals[256]
//
// @launch draw_samples [n]
// @launch clear [256]
// @launch count_plain [n]
// @launch count_in_groups [(n + 63) / 64] group=[256]
// @launch find_largest [256] group=[256]
// @launch add_up [256] group=[256]
// @check bins == plain

// Two bells, of which one drifts.
kernel void draw_samples(float time, uint seed, global uchar* samples) {
    const int i = get_global_id(0);
    const uint key = random_key(seed, i);
    const float bell = random_float(key, 0) + random_float(key, 1) + random_float(key, 2) - 1.5f;
    samples[i] = convert_uchar_sat(i % 3 == 0 ? 160 + 60 * sin(time) + 20 * bell : 95 + 55 * bell);
}

kernel void clear(global uint* plain, global uint* bins) {
    plain[get_global_id(0)] = bins[get_global_id(0)] = 0;
}

// ++plain[…] would lose counts when two work-items meet in a bin. An atomic is right, but they all queue for it.
kernel void count_plain(global const uchar* samples, global uint* plain) {
    atomic_inc(plain + samples[get_global_id(0)]);
}

// Each group counts in local memory, and adds to the shared bins only once.
kernel void count_in_groups(int n, global const uchar* samples, global uint* bins) {
    local uint ours[256];
    const int mine = get_local_id(0);
    ours[mine] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
        atomic_inc(ours + samples[i]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(bins + mine, ours[mine]);
}

// A reduction: each round folds the upper half onto the lower, so 256 numbers take 8 rounds.
kernel void find_largest(global const uint* bins, global uint* largest) {
    local uint best[256];
    const int mine = get_local_id(0);
    best[mine] = bins[mine];
    for (int width = 128; width > 0; width /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (mine < width) {
            best[mine] = max(best[mine], best[mine + width]);
        }
    }
    if (mine == 0) {
        *largest = best[0];
    }
}

// A scan: each round doubles how far back every sum reaches.
kernel void add_up(global const uint* bins, global uint* totals) {
    local uint sums[256];
    const int mine = get_local_id(0);
    uint sum = bins[mine];
    for (int reach = 1; reach < 256; reach *= 2) {
        sums[mine] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        sum += mine >= reach ? sums[mine - reach] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    totals[mine] = sum;
}

float3 pixel(Sketch s, Params p) {
    const int bin = s.pixel.x * 256 / s.size.x;
    const float level = (s.position.y + 0.9f) / 1.8f;
    const float total = (float)s.buffers.totals[bin] / p.n;
    const bool is_in_bar = level > 0 && level * *s.buffers.largest < s.buffers.bins[bin];
    const float3 bar = mix((float3)(0.1f, 0.25f, 0.6f), (float3)(0.4f, 0.85f, 1), level);
    const float3 color = is_in_bar ? bar : (float3)(0.05f, 0.06f, 0.1f);
    return mix((float3)(1, 0.7f, 0.2f), color, smoothstep(0.003f, 0.009f, fabs(level - total)));
}
