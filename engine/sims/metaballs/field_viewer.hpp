#pragma once

#include "engine/core/color.hpp"
#include "engine/isosurface/lighting.hpp"
#include "engine/params/parameter.hpp"
#include "engine/rendering/camera.hpp"
#include "kernels/metaballs.hpp"

namespace kernelarium::metaballs {

using namespace isosurface;

/// The kernels that show a field directly, through a transfer function. See kernels/metaballs/direct.cl.
class FieldViewer {
public:
    /// Which pixels one launch traces: the one at `offset` in every square of `stride`.
    /// Each paints a square of `brush` pixels, which later passes refine.
    struct Pass {
        int stride = 1;
        glm::ivec2 offset{0};
        int brush = 1;
    };

    FieldViewer(Device& device, SampleType type);

    /// Sets what the next calls show. `transfer` gives the colour and opacity of the values in `range`.
    void look_at(const Grid& grid, const Stage& stage, const Gradient& transfer, Interval range);

    /// Each point of an even lattice over the grid, as its place in the studio and its packed colour.
    void sample_points(glm::ivec3 lattice, const Buffer<glm::vec4>& points);

    /// Writes the square roots of the light that each ray gathers, and its opacity.
    /// `density` is how much fully opaque matter absorbs in a metre of the studio.
    void march_rays(const Camera& camera, float density, const Pass& pass, const Buffer<uint32_t>& picture);

private:
    using Layout = metaballs_cl::SampledField;

    Device& device_;
    Program program_;
    Kernel sample_points_ = program_.kernel("sample_points");
    Kernel mark_visible_blocks_ = program_.kernel("mark_visible_blocks");
    Kernel march_rays_ = program_.kernel("march_rays", {8, 8});
    Buffer<std::byte> samples_;
    Layout layout_{};
    glm::dmat4 grid_to_studio_{1};
    Buffer<glm::vec4> table_;
    Buffer<uint8_t> visible_;
    bool has_marked_blocks_ = false;
};

} // namespace kernelarium::metaballs
