// Lesson 7. Bitonic sort makes the same comparisons whatever the numbers are, so all those of a stage can run at once.
// It merges runs of 2, then of 4, and so on. Neighbouring runs go in opposite directions, which is what a merge needs.
//
// @param int levels = 9 [2, 20]          There are 2 to this power numbers.
// @param int steps_per_stage = 8 [1, 60]
//
// @buffer float keys[1 << levels]
//
// @launch shuffle [1 << levels]
// @launch compare [1 << levels]

#define RESTING_STAGES 12

// The number of the stage that begins in this step, or -1. At stage 0 it shuffles.
int stage_at(Params p, int frame) {
    const int stages = p.levels * (p.levels + 1) / 2 + RESTING_STAGES;
    return frame % p.steps_per_stage == 0 ? frame / p.steps_per_stage % stages : -1;
}

kernel void shuffle(Params p, int frame, uint seed, global float* keys) {
    if (stage_at(p, frame) == 0) {
        keys[get_global_id(0)] = random_float(random_key(seed, get_global_id(0)), frame);
    }
}

kernel void compare(Params p, int frame, global float* keys) {
    // Level L merges runs of 2^L in L stages, whose pairs lie 2^(L-1), …, 2 and 1 apart.
    int stage = stage_at(p, frame);
    int level = 1;
    for (; stage > level; ++level) {
        stage -= level;
    }
    if (stage <= 0 || level > p.levels) {
        return;
    }
    const int i = get_global_id(0);
    const int partner = i ^ 1 << (level - stage);
    const bool rises = (i >> level & 1) == 0;
    if (i < partner && keys[i] > keys[partner] == rises) { // Only one of each pair does the work.
        const float mine = keys[i];
        keys[i] = keys[partner];
        keys[partner] = mine;
    }
}

float3 pixel(Sketch s, Params p) {
    const float key = s.buffers.keys[((long)s.pixel.x << p.levels) / s.size.x];
    const float level = (s.position.y + 0.95f) / 1.85f;
    return level > 0 && level < key ? rainbow(0.35f + 0.6f * key) * (0.5f + 0.5f * level / key)
                                    : (float3)(0.05f, 0.06f, 0.1f);
}
