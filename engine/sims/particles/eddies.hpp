#pragma once

#include "kernels/particles.hpp"

namespace kernelarium::particles {

/// The waves whose sum is the emitter's curl noise, from `largest_size` metres down to a fifth of that.
/// The sum has a typical speed of `speed`.
particles_cl::Eddies make_eddies(uint32_t seed, float largest_size, float speed, double seconds);

} // namespace kernelarium::particles
