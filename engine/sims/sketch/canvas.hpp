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

/// The state of a picture sketch, at one size.
class Canvas {
public:
    Canvas(Device& device, SketchKernel& kernel, glm::ivec2 size)
        : device_(&device), kernel_(&kernel), size_(size), least_size_(size) {}

    /// The same moment at another size, with the state scaled to its height.
    Canvas resampled(glm::ivec2 size) const;
    /// False if the state has been so small that it is better to start again.
    bool can_grow_to(glm::ivec2 size) const;

    void step(const Shape& shape, const Window& window);
    /// For a progressive sketch: samples one pixel in each square of `block` a side, until all have enough.
    void refine(const Shape& shape, const Window& window, int block);
    /// How many each pixel has had, rounded up.
    int samples_taken() const;
    void paint(const Window& window, const Buffer<uint32_t>& pixels, float lag = 0);
    /// Tells a sketch that accumulates over time to start again.
    void disturb() { still_ = 0; }

    void save(StateWriter& state) const;
    void restore(const StateReader& state);

    glm::ivec2 size() const { return size_; }
    int frame() const { return frame_; }
    bool is_disturbed() const { return still_ == 0; }

private:
    Job job(int kind, const Window& window) const;
    size_t pixels() const { return static_cast<size_t>(size_.x) * size_.y; }
    void make_layers(int count);

    Device* device_;
    SketchKernel* kernel_;
    glm::ivec2 size_;
    glm::ivec2 least_size_;
    Layers layers_;
    Buffer<glm::vec4> spare_;
    int frame_ = 0;
    int still_ = 0;
    int block_ = 1;
};

} // namespace kernelarium::sketch
