#include "engine/sims/sketch/canvas.hpp"

namespace kernelarium::sketch {

Job Canvas::job(int kind, const Window& window) const {
    const glm::vec2 centre(window.centre);
    const double pixel_width = window.height / size_.y;
    const glm::dvec2 image(kernel_->image_size());
    const glm::dvec2 texels_per_unit = glm::dvec2(0.5, -0.5) * image.y;
    return {.centre = {centre, window.centre - glm::dvec2(centre)},
            .to_texel = {texels_per_unit * pixel_width, texels_per_unit * window.centre + image / 2.0},
            .size = size_,
            .mouse = window.mouse,
            .pixel_width = static_cast<float>(pixel_width),
            .mouse_down = window.mouse_down ? 1 : 0,
            .frame = frame_,
            .still = still_,
            .kind = kind,
            .count = static_cast<uint32_t>(size_.x * size_.y)};
}

// A pass writes to the spare layer, so it can read its own last result at any pixel.
void Canvas::step(const Shape& shape, const Window& window) {
    const size_t pixels = static_cast<size_t>(size_.x) * size_.y;
    for (int pass = 0; pass < shape.passes; ++pass) {
        device_->reserve(spare_, pixels);
        if (layers_[pass].empty()) {
            layers_[pass] = device_->allocate<glm::vec4>(pixels);
            device_->fill(layers_[pass], glm::vec4(0));
        }
    }
    for (int repeat = 0; repeat < shape.repeats; ++repeat) {
        for (int pass = 0; pass < shape.passes; ++pass) {
            kernel_->run(job(pass + 1, window), layers_, {spare_});
            std::swap(layers_[pass], spare_);
        }
    }
    ++frame_;
    ++still_;
}

void Canvas::paint(const Window& window, const Buffer<uint32_t>& pixels) {
    kernel_->run(job(Job::paint, window), layers_, {.colors = pixels});
}

} // namespace kernelarium::sketch
