// Counter-based random numbers: each is a hash of what it is for, so there is no state to store or to share,
// and the order in which work-items run cannot change a result.

// Two rounds of multiply and xor-shift, with the constants of Chris Wellons's "lowbias32".
uint hash(uint x) {
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return x ^ (x >> 16);
}

// The key of the stream of numbers that belongs to `index` under `seed`.
uint random_key(uint seed, uint index) {
    return hash(hash(seed + 0x9e3779b9u) ^ index);
}

// Number `draw` of a stream, uniform in [0, 1).
float random_float(uint key, uint draw) {
    return (int)(hash(key + (draw + 1) * 0x9e3779b9u) >> 8) * 0x1p-24f;
}

// Uses the draws `draw` to `draw + 2`.
float3 random_float3(uint key, uint draw) {
    return (float3)(random_float(key, draw), random_float(key, draw + 1), random_float(key, draw + 2));
}
