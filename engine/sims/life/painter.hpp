#pragma once

#include "engine/core/image.hpp"
#include "engine/params/parameters.hpp"
#include "engine/sims/life/universe.hpp"
#include "engine/sims/life/viewport.hpp"
#include "engine/state/state_reader.hpp"
#include "engine/state/state_writer.hpp"
#include "kernels/life.hpp"

#include <glm/common.hpp>

namespace kernelarium::life {

/// Colours the texels of a view with the kernels of life.cl.
class Painter {
public:
    using Frame = life_cl::Frame;

    Painter(Device& device, const Parameters& params);

    /// A view needs no more texels than this: one for each pixel, and a border to blend with if a texture has room.
    static glm::ivec2 picture_size(glm::ivec2 pixels) { return glm::min(pixels + 3, Image::max_side); }

    /// `picture` has picture_size() of the viewport's size, top row first.
    void paint(Universe& universe, const Viewport& viewport, const Buffer<uint32_t>& picture);
    void update_palette();
    void forget_trails() { frame_ = {}; }
    /// The ages and trails of the cells in view.
    void save(StateWriter& state) const;
    void restore(const StateReader& state, int64_t generation);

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
    std::vector<glm::ivec2> written_spans_;
    Buffer<uint32_t> counts_;
    Buffer<uint32_t> history_;
    Buffer<uint32_t> earlier_history_;
    Frame frame_;
    int64_t generation_ = 0;
};

} // namespace kernelarium::life
