#pragma once

#include "engine/sims/sketch/sketch_kernel.hpp"

namespace kernelarium::sketch {

/// Which part of the plane a canvas shows. At first that is y from -1 to 1, which the first image just fills.
struct Window {
    glm::dvec2 centre{0};
    double height = 2;
    glm::vec2 mouse{0};
    bool mouse_down = false;
};

/// The state of a picture sketch's passes, at one size.
class Canvas {
public:
    Canvas(Device& device, SketchKernel& kernel, glm::ivec2 size) : device_(&device), kernel_(&kernel), size_(size) {}

    void step(const Shape& shape, const Window& window);
    void paint(const Window& window, const Buffer<uint32_t>& pixels);
    /// Tells a sketch that accumulates over time to start again.
    void disturb() { still_ = 0; }

    glm::ivec2 size() const { return size_; }
    int frame() const { return frame_; }

private:
    Job job(int kind, const Window& window) const;

    Device* device_;
    SketchKernel* kernel_;
    glm::ivec2 size_;
    Layers layers_;
    Buffer<glm::vec4> spare_;
    int frame_ = 0;
    int still_ = 0;
};

} // namespace kernelarium::sketch
