#pragma once

#include "engine/gpu/compute/buffer.hpp"
#include "engine/sims/terrain/blocks.hpp"
#include "kernels/terrain.hpp"

namespace kernelarium::terrain {

/// The part of the world that is stored as cells: an opened heightmap, or a region that has been eroded or brushed.
struct Edits {
    using Layout = terrain_cl::Edits;

    /// Rows start on cache lines, and a plane has spare cells all round, so that a stencil may read past any edge.
    static constexpr int alignment = 32;

    Shape shape() const { return {region.size, 1, alignment}; }
    int first_cell() const { return shape().pitch + alignment; }
    size_t plane_size() const { return shape().values() + size_t{2} * first_cell(); }
    /// How many cells past its edges the region fades out over.
    float margin() const {
        return 2 + static_cast<float>(region.width() / region.spacing) * (is_opened ? 0.08f : 0.01f);
    }
    bool exist() const { return !ground.empty(); }

    Layout layout() const {
        return exist() ? Layout{region.grid(), region.size, shape().pitch, first_cell(), margin(), is_opened}
                       : Layout{};
    }

    Region region;
    float vertical_scale = 0; ///< The one that these heights are in.
    bool is_opened = false;
    int64_t work_version = 0; ///< As Simulation::work_version().
    Buffer<float> ground;
    Buffer<float> unedited; ///< The generated land at the same cells. Empty for an opened heightmap.
    Buffer<float> water;    ///< Its depth. Empty until some has fallen.
};

} // namespace kernelarium::terrain
