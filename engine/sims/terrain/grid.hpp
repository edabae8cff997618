#pragma once

#include "engine/params/parameters.hpp"
#include "kernels/terrain.hpp"

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace kernelarium::terrain {

/// Samples that grids take past their edges, for normals and curvature.
constexpr int apron = 2;

/// Large regions are handled this many rows at a time, which keeps scratch memory small.
constexpr int band_rows = 256;

/// A first sample and the distance to the next, in fixed point.
struct Grid : terrain_cl::Grid {
    static constexpr double units_per_metre = 1 / terrain_cl::METRES_PER_UNIT;

    static Grid at(glm::dvec2 metres, double spacing) {
        return {{std::llround(metres.x * units_per_metre), std::llround(metres.y * units_per_metre),
                 std::llround(spacing * units_per_metre)}};
    }

    Grid from_sample(int column, int row) const { return {{x + column * step, z + row * step, step}}; }
};

/// A rectangle of samples. Here and throughout, the y of a 2D vector is the world's Z.
struct Region {
    /// The square that the parameters describe.
    static Region chosen_in(const Parameters& params) {
        return {{params.precise("origin_x"), params.precise("origin_z")},
                params.precise("export_spacing"),
                glm::ivec2(params.integer("export_size"))};
    }

    Grid grid() const { return Grid::at(origin, spacing); }
    glm::dvec2 extent() const { return glm::dvec2(size - 1) * spacing; }
    glm::dvec2 centre() const { return origin + extent() / 2.0; }
    double width() const { return std::max(extent().x, extent().y); }
    bool holds(glm::dvec2 place) const { return glm::clamp(place, origin, origin + extent()) == place; }
    size_t samples() const { return static_cast<size_t>(size.x) * size.y; }

    glm::dvec2 origin{0};
    double spacing = 1;
    glm::ivec2 size{0};
};

} // namespace kernelarium::terrain
