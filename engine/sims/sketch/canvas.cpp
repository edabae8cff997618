#include "engine/sims/sketch/canvas.hpp"

#include "engine/core/arithmetic.hpp"

#include <glm/glm.hpp>

namespace kernelarium::sketch {

namespace {

constexpr int most_enlargement = 4;

} // namespace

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

void Canvas::make_layers(int count) {
    for (Buffer<glm::vec4>& layer : std::span(layers_).first(count)) {
        if (layer.empty()) {
            layer = device_->allocate<glm::vec4>(pixels());
            device_->fill(layer, glm::vec4(0));
        }
    }
}

Canvas Canvas::resampled(glm::ivec2 size) const {
    Canvas next(*device_, *kernel_, size);
    next.least_size_ = glm::min(least_size_, size);
    next.frame_ = frame_;
    Job resampling = next.job(JOB_RESAMPLE, {});
    resampling.earlier_size = size_;
    for (size_t i = 0; i < layers_.size() && !layers_[i].empty(); ++i) {
        next.layers_[i] = device_->allocate<glm::vec4>(next.pixels());
        kernel_->run(resampling, {layers_[i]}, {next.layers_[i]});
    }
    return next;
}

bool Canvas::can_grow_to(glm::ivec2 size) const {
    return glm::all(glm::lessThanEqual(size, most_enlargement * least_size_));
}

// A pass writes to the spare layer, so it can read its own last result at any pixel.
void Canvas::step(const Shape& shape, const Window& window) {
    make_layers(shape.passes);
    device_->reserve(spare_, shape.passes > 0 ? pixels() : 0);
    for (int repeat = 0; repeat < shape.repeats; ++repeat) {
        for (int pass = 0; pass < shape.passes; ++pass) {
            kernel_->run(job(pass + 1, window), layers_, {spare_});
            std::swap(layers_[pass], spare_);
        }
    }
    ++frame_;
    still_ += shape.samples == 0 ? 1 : 0;
}

void Canvas::refine(const Shape& shape, const Window& window, int block) {
    make_layers(1);
    block_ = block;
    if (still_ < shape.samples * block * block) {
        Job refining = job(JOB_REFINE, window);
        refining.block = block;
        kernel_->run(refining, layers_, {layers_[0]});
        ++still_;
    }
}

void Canvas::save(StateWriter& state) const {
    state.add_value("canvas/width", size_.x);
    state.add_value("canvas/height", size_.y);
    state.add_value("canvas/frame", frame_);
    state.add_value("canvas/still", still_);
    for (size_t i = 0; i < layers_.size() && !layers_[i].empty(); ++i) {
        state.add_buffer(fmt::format("canvas/layer{}", i + 1), layers_[i]);
    }
}

void Canvas::restore(const StateReader& state) {
    size_ = least_size_ = {state.value("canvas/width", 0, Image::max_side),
                           state.value("canvas/height", 0, Image::max_side)};
    frame_ = state.value("canvas/frame", 0, INT32_MAX);
    still_ = state.value("canvas/still", 0, INT32_MAX);
    for (size_t i = 0; i < layers_.size(); ++i) {
        const std::string name = fmt::format("canvas/layer{}", i + 1);
        if (!state.has(name)) {
            break;
        }
        const auto values = state.array<glm::vec4>(name, pixels());
        layers_[i] = device_->allocate<glm::vec4>(pixels());
        device_->write(layers_[i], values);
    }
}

int Canvas::samples_taken() const {
    return divide_up(still_, block_ * block_);
}

void Canvas::paint(const Window& window, const Buffer<uint32_t>& pixels, float lag) {
    Job painting = job(JOB_PAINT, window);
    painting.radius_or_lag = lag;
    kernel_->run(painting, layers_, {.colors = pixels});
}

} // namespace kernelarium::sketch
