#pragma once

#include "engine/core/tier.hpp"
#include "engine/isosurface/extractor.hpp"

namespace kernelarium::isosurface {

/// Where a surface stands in the studio.
struct Stage {
    glm::dmat4 placement{1}; ///< From the grid's world. It may turn, move and scale evenly.
    double floor_height = 0;
};

/// Soft shadows on a surface and on the floor under it. See kernels/metaballs/lighting.cl.
class Lighting {
public:
    Lighting(Device& device, Tier tier);

    /// Makes the cloud that the next three look into, from the bits that an Extractor left for `grid`.
    void measure(const Grid& grid, const Buffer<uint32_t>& inside, const Stage& stage);

    /// For each vertex: red is how open its sky is, green its share of the lamp, and blue the solid's thickness.
    void light_vertices(const DeviceMesh& mesh, const Buffer<Rgba>& light);

    /// For the first `count` balls that `chosen` lists: which way is open, from 0 to 1 along each axis, and lamplight.
    void light_balls(const Buffer<glm::vec4>& balls, const Buffer<uint32_t>& chosen, uint32_t count,
                     const Buffer<Rgba>& light);

    /// Fills a square of floor_side() texels with the share of its light that the floor keeps.
    void light_floor(const Buffer<uint32_t>& shadow);
    int floor_side() const { return 2 * cells_a_side_; }
    /// Where that square lies in the studio: its least x and z, and 1 / its sides.
    glm::vec4 shadow_frame() const;

private:
    /// A direction in the studio as a step of about one cell.
    glm::vec4 step_towards(const glm::dvec3& direction) const;

    Device& device_;
    int cells_a_side_;
    Program program_;
    Kernel measure_cells_ = program_.kernel("measure_cells");
    Kernel blur_cells_ = program_.kernel("blur_cells");
    Kernel light_vertices_ = program_.kernel("light_vertices");
    Kernel light_balls_ = program_.kernel("light_balls");
    Kernel light_floor_ = program_.kernel("light_floor");
    Buffer<float> shares_;
    Buffer<float> cloud_;
    glm::ivec3 cells_{0};
    double cell_size_ = 1; ///< In the grid's world.
    glm::dmat4 world_to_cells_{1};
    glm::dmat4 studio_to_cells_{1};
    glm::dmat4 shadow_to_studio_{1};
    double studio_cell_size_ = 1;
};

} // namespace kernelarium::isosurface
