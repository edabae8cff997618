#include "tests/sims/terrain/reference.hpp"

#include <glm/glm.hpp>

#include <algorithm>

namespace kernelarium::test {

namespace {

using namespace terrain;

/// Two numbers from -1 to 1 for a lattice point.
glm::dvec2 random_pair(glm::dvec2 point, uint32_t seed) {
    const glm::uvec2 whole{glm::i64vec2(point)};
    uint32_t bits = (whole.x * 0x9e377900U + seed) ^ (whole.y * 0x85ebcb00U);
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6dU;
    bits ^= bits >> 16;
    return glm::dvec2(static_cast<int32_t>(bits), static_cast<int32_t>(bits << 16)) / 0x1p31;
}

/// Blends `term(way from the corner, the corner's random pair)` over the corners of the cell.
template <typename Term>
auto blend_corners(glm::dvec2 at, uint32_t seed, Term term) {
    const auto of = [&](int i, int j) {
        const glm::dvec2 corner = glm::floor(at) + glm::dvec2(i, j);
        return term(at - corner, random_pair(corner, seed));
    };
    const glm::dvec2 t = glm::fract(at);
    const glm::dvec2 share = t * t * t * (10.0 - 15.0 * t + 6.0 * t * t);
    return glm::mix(glm::mix(of(0, 0), of(1, 0), share.x), glm::mix(of(0, 1), of(1, 1), share.x), share.y);
}

glm::dvec2 in_cells(glm::dvec2 place, const Octave& octave) {
    return place * glm::dvec2(octave.frequency_x, octave.frequency_z) * frequency_unit +
           glm::dvec2(octave.phase_x, octave.phase_z) * phase_unit;
}

double rough_sine(double turns) {
    turns -= std::round(turns);
    return 8 * turns * (1 - 2 * std::abs(turns));
}

} // namespace

double reference_gradient_noise(glm::dvec2 at, uint32_t seed) {
    return blend_corners(at, seed, [](glm::dvec2 way, glm::dvec2 gradient) { return glm::dot(way, gradient); });
}

double reference_value_noise(glm::dvec2 at, uint32_t seed) {
    return blend_corners(at, seed, [](glm::dvec2 /*way*/, glm::dvec2 random) { return random.x; });
}

double reference_cellular_noise(glm::dvec2 at, uint32_t seed) {
    double nearest = 1;
    for (int j = -2; j <= 2; ++j) {
        for (int i = -2; i <= 2; ++i) {
            const glm::dvec2 cell = glm::floor(at) + glm::dvec2(i, j);
            nearest = std::min(nearest, glm::distance(at, cell + 0.5 + random_pair(cell, seed) / 2.0));
        }
    }
    return nearest;
}

double ReferenceLand::noise(glm::dvec2 cells, uint32_t seed) const {
    return (params_.text("noise") == "worley" ? reference_cellular_noise : reference_gradient_noise)(cells, seed);
}

double ReferenceLand::signal(double noise, double weight) const {
    const std::string& kind = params_.text("noise");
    if (kind == "ridged") {
        return weight * std::pow(std::max(1 - 2 * std::abs(noise) / params_.precise("offset"), 0.0), 2);
    }
    if (kind == "fbm") {
        return 0.5 + noise - noise * std::abs(noise) / 2;
    }
    return kind == "billow" ? 1 - std::pow(1 - std::abs(noise), 2) : noise;
}

double ReferenceLand::response(double noise, double weight) const {
    const double side = noise / (std::abs(noise) + 0.07);
    if (params_.text("noise") == "ridged") {
        return -4 / params_.precise("offset") * side * weight * std::sqrt(signal(noise, 1));
    }
    return params_.text("noise") == "billow" ? 2 * side : 1;
}

double ReferenceLand::gully_cut(glm::dvec2 place, glm::dvec2 slope) const {
    const double steepness = glm::dot(slope, slope) / (glm::dot(slope, slope) + 0.2);
    double depth = 0;
    for (const Octave& octave : spectrum_.gullies) {
        const glm::dvec2 across = glm::dvec2(-slope.y, slope.x) / std::sqrt(glm::dot(slope, slope) + 0.15);
        const glm::dvec2 wave =
            blend_corners(in_cells(place, octave), octave.seed, [&](glm::dvec2 way, glm::dvec2 random) {
                const double turns = glm::dot(way, across) + random.x / 2;
                return glm::dvec2(rough_sine(turns + 0.25), rough_sine(turns));
            });
        const double strength = std::sqrt(glm::dot(wave, wave) + 0.01);
        depth += octave.amplitude * glm::mix(0.6, std::sqrt((1 - wave.x / strength) / 2), strength);
        slope -= 1.1 * steepness * wave.y * across;
    }
    return glm::mix(0.6, depth, steepness);
}

double ReferenceLand::reshape(double height) const {
    height = glm::mix(height, height * height, params_.precise("lowlands"));
    if (const int steps = params_.integer("terraces"); steps > 0) {
        const double stepped = std::floor(height * steps) + glm::smoothstep(0.55, 1.0, glm::fract(height * steps));
        height = glm::mix(height, stepped / steps, params_.precise("terrace_strength"));
    }
    return height;
}

double ReferenceLand::height(glm::dvec2 place) const {
    glm::dvec2 warped = place;
    for (int i = 0; i < 2 * warp_octaves; ++i) {
        const Octave& octave = spectrum_.warp[i];
        warped[i / warp_octaves] += octave.amplitude * reference_gradient_noise(in_cells(place, octave), octave.seed);
    }
    double sum = 0;
    double weight = 1;
    glm::dvec2 slope(0);
    for (int i = 0; i < spectrum_.octaves; ++i) {
        const Octave& octave = spectrum_.relief[i];
        const glm::dvec2 cells = in_cells(i < broad_octaves ? warped : place, octave);
        const double here = noise(cells, octave.seed);
        if (i < broad_octaves) {
            constexpr double step = 0.04;
            const glm::dvec2 aside(noise(cells + glm::dvec2(step, 0), octave.seed),
                                   noise(cells + glm::dvec2(0, step), octave.seed));
            slope += (aside - here) / step * glm::dvec2(octave.cells_per_metre) * params_.precise("horizontal_scale") *
                     (octave.amplitude * response(here, weight));
        }
        sum += octave.amplitude * signal(here, weight);
        weight = std::min(glm::mix(0.15, params_.precise("feedback"), signal(here, weight)), 1.0);
    }
    return reshape(sum * (1 - spectrum_.gully_depth * gully_cut(place, slope))) * params_.precise("vertical_scale");
}

} // namespace kernelarium::test
