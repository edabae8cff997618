#pragma once

#include "engine/isosurface/grid.hpp"

namespace kernelarium::points {

/// Maps the ripples on some water, and the caustics under it. See kernels/particles/ripples.cl.
class Ripples {
public:
    Ripples(Device& device, const isosurface::Box& box, int texels_along_x);

    glm::ivec2 size() const { return size_; }
    /// `grid` is a BallField's over the box, with water where it is at least `iso`.
    void operator()(const isosurface::Grid& grid, float iso, double seconds, const Buffer<uint32_t>& map);

private:
    Device& device_;
    isosurface::Box box_;
    glm::ivec2 size_;
    Program program_{device_, "particles/ripples.cl"};
    Kernel sound_depths_ = program_.kernel("sound_depths");
    Kernel drop_photons_ = program_.kernel("drop_photons");
    Kernel develop_caustics_ = program_.kernel("develop_caustics");
    Buffer<float> depths_;
    Buffer<uint32_t> sums_;
};

} // namespace kernelarium::points
