#pragma once

#include "engine/params/parameters.hpp"
#include "kernels/terrain.hpp"

namespace kernelarium::terrain {

using terrain_cl::Octave;

constexpr double phase_unit = 1.0 / (uint64_t{1} << terrain_cl::FRACTION_BITS); ///< In cells.
/// Frequencies are whole numbers of this many cells per metre.
constexpr double frequency_unit = phase_unit / (terrain_cl::METRES_PER_UNIT * (1 << terrain_cl::UNUSED_POSITION_BITS));

constexpr int warp_octaves = 2;
constexpr int gully_octaves = 5;
constexpr int mottle_octaves = 6;
constexpr int most_octaves = 24;
/// Those that are warped, and whose slope the gullies follow.
constexpr int broad_octaves = 2;

/// Every octave of noise that the parameters ask for.
struct Spectrum : terrain_cl::Spectrum<warp_octaves, gully_octaves, mottle_octaves, most_octaves> {
    static Spectrum of(const Parameters& params, uint32_t seed);
};

} // namespace kernelarium::terrain
