#include "engine/sims/terrain/spectrum.hpp"

#include <glm/glm.hpp>

#include <cmath>
#include <random>

namespace kernelarium::terrain {

namespace {

constexpr double finest_cell = 0.01;
constexpr double deepest_gullies = 0.5;
constexpr double widest_gully = 1 / 6.5; // Of the horizontal scale.
constexpr std::array<double, mottle_octaves> mottle_cells{900, 270, 75, 21, 7, 1.3};
constexpr std::array<double, mottle_octaves> mottle_amplitudes{0.7, 0.55, 0.4, 0.5, 0.7, 0.4};

/// In horizontal scales. It is where the first seed has mountains over a lake.
constexpr glm::dvec2 origin_in_noise{1.1, 0.2};

/// Makes octaves, each with its own seed and with its lattice points apart from the others'.
class Octaves {
public:
    Octaves(uint32_t seed, double scale) : seeds_(seed), origin_(origin_in_noise * scale) {}

    Octave next(glm::dvec2 cell, double amplitude) {
        const auto seed = static_cast<uint32_t>(seeds_());
        const glm::u64vec2 frequency(glm::round(1.0 / cell / frequency_unit));
        const glm::dvec2 cells_per_metre = glm::dvec2(frequency) * frequency_unit;
        const glm::dvec2 cells = origin_ * cells_per_metre + glm::dvec2(seed, seed << 16) / 0x1p32;
        const glm::u64vec2 phase(glm::mod(cells / phase_unit, 0x1p64));
        return {frequency.x, frequency.y, phase.x, phase.y, cells_per_metre, static_cast<float>(amplitude), seed};
    }

    /// Amplitudes fall by `gain` and add up to `total`.
    void fill(std::span<Octave> octaves, glm::dvec2 cell, double lacunarity, double gain, double total) {
        double sum = 0;
        for (size_t i = 0; i < octaves.size(); ++i) {
            sum += std::pow(gain, i);
        }
        for (size_t i = 0; i < octaves.size(); ++i) {
            octaves[i] = next(cell / std::pow(lacunarity, i), total * std::pow(gain, i) / sum);
        }
    }

private:
    std::mt19937 seeds_;
    glm::dvec2 origin_;
};

} // namespace

Spectrum Spectrum::of(const Parameters& params, uint32_t seed) {
    const double scale = params.precise("horizontal_scale");
    const double lacunarity = params.precise("lacunarity");
    Spectrum spectrum;
    spectrum.gully_depth = static_cast<float>(deepest_gullies * params.precise("gullies"));
    while (spectrum.octaves < params.integer("octaves") &&
           scale / std::pow(lacunarity, spectrum.octaves) >= finest_cell) {
        ++spectrum.octaves;
    }

    Octaves octaves(seed, scale);
    for (const size_t first : {0, warp_octaves}) {
        octaves.fill(std::span(spectrum.warp).subspan(first, warp_octaves), glm::dvec2(0.8 * scale), 2.7, 0.35,
                     params.precise("warp") * scale);
    }
    octaves.fill(spectrum.gullies, glm::dvec2(widest_gully * scale), 2.15, 0.5, 1);
    for (size_t i = 0; i < mottle_octaves; ++i) {
        spectrum.mottle[i] = octaves.next(glm::dvec2(mottle_cells[i]), mottle_amplitudes[i]);
    }
    octaves.fill(std::span(spectrum.relief).first(spectrum.octaves), {scale * params.precise("stretch"), scale},
                 lacunarity, params.precise("gain"), 1);
    return spectrum;
}

} // namespace kernelarium::terrain
