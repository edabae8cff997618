#pragma once

#include "engine/sims/sketch/own_kernels.hpp"

namespace kernelarium::sketch {

/// Shows one of a sketch's buffers as a heat map, and the numbers under the pointer.
class BufferView {
public:
    BufferView(GpuContext& gpu, OwnKernels& kernels) : gpu_(gpu), kernels_(kernels) {}

    void handle(const Input& input);
    void prepare(Frame& frame, size_t buffer);
    void draw() const;
    /// The range of the colours, and the element that is pointed at.
    std::string describe(size_t buffer) const;

private:
    /// Columns and rows of numbers.
    glm::ivec2 grid_of(size_t buffer) const;

    GpuContext& gpu_;
    OwnKernels& kernels_;
    Buffer<int32_t> range_ = gpu_.device.allocate<int32_t>(2);
    std::optional<glm::dvec2> pointer_; ///< As shares of the picture, from its top left.
    SharedTexture picture_;
    ScreenPass enlarge_{"sketch/enlarge.frag"};
};

} // namespace kernelarium::sketch
