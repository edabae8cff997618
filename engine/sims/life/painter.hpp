#pragma once

#include "engine/params/parameters.hpp"
#include "engine/sims/life/universe.hpp"
#include "engine/sims/life/viewport.hpp"
#include "kernels/life.hpp"

namespace kernelarium::life {

/// Colours the texels of a view with the kernels of life.cl.
class Painter {
public:
    using Frame = life_cl::Frame;

    Painter(Device& device, const Parameters& params);

    /// A view needs no more texels than this: one for each pixel, and a border to blend with.
    static glm::ivec2 picture_size(glm::ivec2 pixels) { return pixels + 3; }

    /// `picture` has picture_size() of the viewport's size, top row first.
    void paint(Universe& universe, const Viewport& viewport, const Buffer<uint32_t>& picture);
    void update_palette();

    /// Of the last picture.
    const Frame& frame() const { return frame_; }
    const Buffer<uint32_t>& counts() const { return counts_; }

private:
    void measure(Universe& universe, const Frame& frame);

    Device& device_;
    const Parameters& params_;
    Program program_;
    Kernel measure_near_;
    Kernel measure_far_;
    Kernel shade_;
    Buffer<uint32_t> palette_;
    Buffer<glm::ivec2> spans_;
    Buffer<uint32_t> counts_;
    Buffer<uint32_t> history_;
    Buffer<uint32_t> earlier_history_;
    Frame frame_;
    int64_t generation_ = 0;
};

} // namespace kernelarium::life
