#pragma once

#include "engine/core/tier.hpp"
#include "engine/isosurface/extractor.hpp"

namespace kernelarium::isosurface {

/// Finds where the ray from the eye to each vertex next meets the surface. See kernels/metaballs/second_hits.cl.
class SecondHits {
public:
    /// An index of refraction that turns the rays back instead.
    static constexpr float mirror = 0;

    SecondHits(Device& device, SampleType type, Tier tier);

    /// `mesh` is that of `grid` at `iso`, and `eye` is in the grid's world.
    void find(const Grid& grid, double iso, const DeviceMesh& mesh, glm::vec3 eye, float index_of_refraction,
              const Buffer<Vertex>& hits);

    /// Turns the colours at a mirror's hits into the soft reflection at each vertex, with its opacity.
    /// Without `has_colors`, the surface counts as white. `up` is in the grid's world.
    void shade(const DeviceMesh& mesh, const Buffer<Vertex>& hits, glm::vec3 up, bool has_colors,
               const Buffer<Rgba>& colors);

private:
    Device& device_;
    int blurs_;
    Program program_;
    Kernel find_second_hits_ = program_.kernel("find_second_hits");
    Kernel shade_hits_ = program_.kernel("shade_hits");
    Kernel sum_around_vertices_ = program_.kernel("sum_around_vertices");
    Kernel take_means_ = program_.kernel("take_means");
    Buffer<uint64_t> sums_;
};

} // namespace kernelarium::isosurface
