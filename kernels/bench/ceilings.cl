// The most that a device can do of one thing, as a yardstick for the other benchmarks.
// The arithmetic kernels keep CHAINS independent values in flight, to hide each instruction's latency.

#include "common/hints.cl"

#if DEVICE_IS_GPU
typedef float Floats;
typedef uint Words;
#else
typedef float8 Floats;
typedef uint8 Words;
#endif

kernel void copy_memory(global const uint4* from, global uint4* to) {
    to[get_global_id(0)] = from[get_global_id(0)];
}

kernel void multiply_and_add(global Floats* results, float factor, float term) {
    Floats x[CHAINS];
    UNROLLED for (int chain = 0; chain < CHAINS; ++chain) {
        x[chain] = results[get_global_id(0)] + chain;
    }
#pragma unroll 32
    for (int round = 0; round < ROUNDS; ++round) {
        UNROLLED for (int chain = 0; chain < CHAINS; ++chain) {
            x[chain] = x[chain] * factor + term;
        }
    }
    UNROLLED for (int chain = 1; chain < CHAINS; ++chain) {
        x[0] += x[chain];
    }
    results[get_global_id(0)] = x[0];
}

// Each assignment is one three-input instruction on a GPU, and two two-input ones on a CPU with AVX2.
kernel void combine_bits(global Words* results) {
    Words x[CHAINS];
    UNROLLED for (int chain = 0; chain < CHAINS; ++chain) {
        x[chain] = results[get_global_id(0)] * (2 * chain + 1);
    }
#pragma unroll 32
    for (int round = 0; round < ROUNDS; ++round) {
        UNROLLED for (int chain = 0; chain < CHAINS; ++chain) {
            x[chain] ^= x[(chain + 1) % CHAINS] & x[(chain + 3) % CHAINS];
        }
    }
    UNROLLED for (int chain = 1; chain < CHAINS; ++chain) {
        x[0] += x[chain];
    }
    results[get_global_id(0)] = x[0];
}
