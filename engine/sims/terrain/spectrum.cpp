#include "engine/sims/terrain/spectrum.hpp"

#include <cmath>
#include <random>

namespace kernelarium::terrain {

namespace {

constexpr double finest_cell = 0.01;
constexpr double deepest_gullies = 0.5;
constexpr double widest_gully = 1 / 6.5; // Of the horizontal scale.
constexpr std::array<double, Spectrum::mottle_octaves> mottle_cells{900, 270, 75, 21, 7, 1.3};
constexpr std::array<double, Spectrum::mottle_octaves> mottle_amplitudes{0.7, 0.55, 0.4, 0.5, 0.7, 0.4};

Octave make_octave(glm::dvec2 cell, double amplitude, std::mt19937& seeds) {
    const glm::dvec2 frequency = 1.0 / cell / Octave::frequency_unit;
    const glm::dvec2 rounded(std::round(frequency.x), std::round(frequency.y));
    return {static_cast<uint64_t>(rounded.x), static_cast<uint64_t>(rounded.y), rounded * Octave::frequency_unit,
            static_cast<float>(amplitude), static_cast<uint32_t>(seeds())};
}

/// Amplitudes fall by `gain` and add up to `total`.
void fill_octaves(std::span<Octave> octaves, glm::dvec2 cell, double lacunarity, double gain, double total,
                  std::mt19937& seeds) {
    double sum = 0;
    for (size_t i = 0; i < octaves.size(); ++i) {
        sum += std::pow(gain, i);
    }
    for (size_t i = 0; i < octaves.size(); ++i) {
        octaves[i] = make_octave(cell / std::pow(lacunarity, i), total * std::pow(gain, i) / sum, seeds);
    }
}

} // namespace

Spectrum Spectrum::of(const Parameters& params, uint32_t seed) {
    const double scale = params.precise("horizontal_scale");
    const double lacunarity = params.precise("lacunarity");
    Spectrum spectrum{.gully_depth = static_cast<float>(deepest_gullies * params.precise("gullies"))};
    while (spectrum.octaves < params.integer("octaves") &&
           scale / std::pow(lacunarity, spectrum.octaves) >= finest_cell) {
        ++spectrum.octaves;
    }

    std::mt19937 seeds(seed);
    for (const size_t first : {0, warp_octaves}) {
        fill_octaves(std::span(spectrum.warp).subspan(first, warp_octaves), glm::dvec2(0.8 * scale), 2.7, 0.35,
                     params.precise("warp") * scale, seeds);
    }
    fill_octaves(spectrum.gullies, glm::dvec2(widest_gully * scale), 2.15, 0.5, 1, seeds);
    for (size_t i = 0; i < mottle_octaves; ++i) {
        spectrum.mottle[i] = make_octave(glm::dvec2(mottle_cells[i]), mottle_amplitudes[i], seeds);
    }
    fill_octaves(std::span(spectrum.relief).first(spectrum.octaves), {scale * params.precise("stretch"), scale},
                 lacunarity, params.precise("gain"), 1, seeds);
    return spectrum;
}

} // namespace kernelarium::terrain
