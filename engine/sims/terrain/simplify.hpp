#pragma once

#include "engine/formats/mesh/mesh.hpp"
#include "engine/sims/terrain/blocks.hpp"

namespace kernelarium::terrain {

/// Triangles over a grid of samples, facing up.
struct Triangulation {
    static constexpr int max_side = 8193;
    static constexpr size_t max_vertices = 20'000'000;

    std::vector<glm::ivec2> samples; ///< The column and row of each vertex, row after row.
    std::vector<glm::uvec3> triangles;
};

/// Few triangles that miss no sample's height by more than `tolerance`, with no T-junctions.
/// `heights` is one grid of `size` samples, laid out as Shape says. Throws InputError past max_vertices.
Triangulation simplify(Device& device, const Buffer<float>& heights, glm::ivec2 size, float tolerance);

} // namespace kernelarium::terrain
