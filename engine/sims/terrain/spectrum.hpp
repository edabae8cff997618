#pragma once

#include "engine/params/parameters.hpp"

#include <glm/vec2.hpp>

#include <array>
#include <cstdint>

namespace kernelarium::terrain {

/// Matches Octave in kernels/terrain/block.cl.
struct Octave {
    /// Frequencies are whole numbers of this many cells per metre.
    static constexpr double frequency_unit = 0x1p-30;
    static constexpr double phase_unit = 0x1p-40; ///< In cells.

    uint64_t frequency_x = 0;
    uint64_t frequency_z = 0;
    uint64_t phase_x = 0; ///< Where the origin lies on the lattice.
    uint64_t phase_z = 0;
    glm::vec2 cells_per_metre{0};
    float amplitude = 0;
    uint32_t seed = 0;
};

/// Every octave of noise that the parameters ask for. Matches Spectrum in kernels/terrain/relief.cl.
struct Spectrum {
    static constexpr int warp_octaves = 2;
    static constexpr int gully_octaves = 5;
    static constexpr int mottle_octaves = 6;
    static constexpr int most_octaves = 24;
    /// Those that are warped, and whose slope the gullies follow.
    static constexpr int broad_octaves = 2;

    static Spectrum of(const Parameters& params, uint32_t seed);

    std::array<Octave, size_t{2} * warp_octaves> warp;
    std::array<Octave, gully_octaves> gullies;
    std::array<Octave, mottle_octaves> mottle;
    std::array<Octave, most_octaves> relief;
    int octaves = 0;
    float gully_depth = 0;
};

} // namespace kernelarium::terrain
