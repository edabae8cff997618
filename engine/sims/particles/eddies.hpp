#pragma once

#include <array>
#include <cstdint>

namespace kernelarium::particles {

/// The waves whose sum is the emitter's curl noise. Matches Eddies in kernels/particles/emitter.cl.
struct alignas(64) Eddies {
    static constexpr int count = 16;
    using Lanes = std::array<float, count>;

    /// Waves from `largest_size` metres down to a fifth of that, whose sum has a typical speed of `speed`.
    Eddies(uint32_t seed, float largest_size, float speed, double seconds);

    std::array<Lanes, 3> wave;
    Lanes phase;
    std::array<Lanes, 3> push;
};

} // namespace kernelarium::particles
