#pragma once

#include "engine/isosurface/lighting.hpp"
#include "engine/points/basin.hpp"

namespace kernelarium::points {

/// The shadows that equal spheres in a box cast on each other, and the basin that they lie in.
class Pile {
public:
    Pile(Interop& interop, const Box& box, float radius, Tier tier);

    /// Fills `light` for the first `count` spheres that `chosen` lists, as Lighting::light_balls does.
    void shade(AcquireScope& scope, const Buffer<glm::vec4>& spheres, const Buffer<uint32_t>& chosen, uint32_t count,
               const Buffer<Rgba>& light);
    void draw_basin(const Viewpoint& view) const;

private:
    Device& device_;
    isosurface::Grid grid_; ///< Without samples: only its bits are made.
    Buffer<uint32_t> inside_;
    Kernel mark_solid_;
    isosurface::Lighting lighting_;
    SharedTexture shadow_;
    Basin basin_;
};

} // namespace kernelarium::points
