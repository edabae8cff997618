#include "engine/core/clock.hpp"
#include "engine/core/error.hpp"
#include "engine/sims/sketch/canvas.hpp"
#include "engine/sims/sketch/sketch_kernel.hpp"

#include <glm/glm.hpp>

namespace kernelarium::sketch {

namespace {

constexpr double least_height = 1e-12;
constexpr double most_height = 1e6;
constexpr double farthest = 1e9;
constexpr double most_sampling_seconds = 0.5; // For a picture of another size.

class PictureSketch final : public Simulation {
public:
    PictureSketch(const SimulationContext& context, SketchKernel& kernel, const Shape& shape)
        : context_(context), kernel_(kernel), shape_(shape), canvas_(context.gpu.device, kernel, {0, 0}) {}

    void handle(const Input& input) override {
        screen_ = input.size;
        is_new_frame_ = true;
        const glm::dvec2 pointer =
            (glm::dvec2(input.pointer) / double(input.size.y) - glm::dvec2(input.size) / (2.0 * input.size.y)) *
            glm::dvec2(1, -1);
        const Window before = window_;
        window_.height = std::clamp(window_.height * std::pow(1.2, -input.scroll), least_height, most_height);
        window_.centre += pointer * (before.height - window_.height); // What is under the pointer stays there.
        if (input.left.down || input.middle.down) {
            window_.centre -= glm::dvec2(input.motion.x, -input.motion.y) * (window_.height / input.size.y);
        }
        if (input.hovering) {
            window_.mouse = window_.centre + pointer * window_.height;
        }
        window_.mouse_down = input.right.down;
        if (window_.centre != before.centre || window_.height != before.height) {
            canvas_.disturb();
        }
    }

    void step(Frame& frame) override {
        const glm::ivec2 screen = screen_.value_or(frame.size);
        advance(canvas_size(screen), frame.steps);
        if (frame.size == screen || shape_.fixes_size) {
            show(frame, canvas_);
        } else {
            Canvas copy = seen_at(canvas_size(frame.size));
            show(frame, copy);
        }
    }

    void draw(glm::ivec2 /*size*/) override {
        picture_.bind(0);
        enlarge_.draw();
    }

    Look look() const override { return {Look::Kind::flat}; }

    View view() const override {
        return {{"x", window_.centre.x}, {"y", window_.centre.y}, {"height", window_.height}};
    }
    void set_view(const View& view) override {
        take_from(view, "x", window_.centre.x, -farthest, farthest);
        take_from(view, "y", window_.centre.y, -farthest, farthest);
        take_from(view, "height", window_.height, least_height, most_height);
        canvas_.disturb();
    }

    void save(StateWriter& state) override { canvas_.save(state); }
    void restore(const StateReader& state) override { canvas_.restore(state); }

    void parameter_changed(std::string_view /*name*/) override { canvas_.disturb(); }
    void code_changed() override { canvas_.disturb(); }
    std::vector<Figure> figures() override {
        return {{"steps", int64_t{canvas_.frame()}}, {"zoom", 2 / window_.height}};
    }

    void require_exportable(const Path& path) const override {
        if (extension_of(path) != ".png") {
            throw InputError("a picture sketch exports as .png");
        }
    }

    void export_to(const Path& path) override {
        if (context_.params.text("image").empty() || shape_.fixes_size) {
            write_png(path, paint(canvas_, window_));
            return;
        }
        Canvas whole(context_.gpu.device, kernel_, kernel_.image_size());
        whole.step(shape_, {});
        sample(whole, {}, shape_.samples);
        write_png(path, paint(whole, {}));
    }

private:
    /// A progressive sketch fills every pixel of the screen, in time.
    glm::ivec2 canvas_size(glm::ivec2 screen) const {
        const int pixel_size = shape_.samples > 0 || shape_.fixes_size ? 1 : context_.params.integer("pixel_size");
        return (screen + pixel_size - 1) / pixel_size;
    }

    void advance(glm::ivec2 size, int steps) {
        if (size != canvas_.size() && canvas_.can_grow_to(size)) {
            canvas_ = canvas_.resampled(size);
        } else if (size != canvas_.size()) {
            canvas_ = Canvas(context_.gpu.device, kernel_, size);
            steps = std::max(steps, 1); // Or a paused sketch would have no state to show.
        }
        for (int step = 0; step < steps; ++step) {
            canvas_.step(shape_, window_);
        }
        if (shape_.samples > 0 && (std::exchange(is_new_frame_, false) || canvas_.is_disturbed())) {
            canvas_.refine(shape_, window_, context_.params.integer("pixel_size"));
        }
    }

    /// For a screenshot. A state has no more detail to give, so GL enlarges it instead.
    Canvas seen_at(glm::ivec2 size) const {
        if (shape_.passes > 0 && size.y > canvas_.size().y) {
            size = {std::max(size.x * canvas_.size().y / size.y, 1), canvas_.size().y};
        }
        Canvas copy = canvas_.resampled(size);
        sample(copy, window_, std::max(canvas_.samples_taken(), 1));
        return copy;
    }

    void sample(Canvas& canvas, const Window& window, int samples) const {
        const double end = now() + most_sampling_seconds;
        for (int taken = 0; taken < std::min(samples, shape_.samples) && (taken == 0 || now() < end); ++taken) {
            canvas.refine(shape_, window, 1);
            context_.gpu.device.finish();
        }
    }

    void show(Frame& frame, Canvas& canvas) {
        picture_.resize(context_.gpu.interop, canvas.size());
        canvas.paint(window_, frame.shared.acquire_to_overwrite(picture_), frame.lag);
    }

    Image paint(Canvas& canvas, const Window& window) const {
        Device& device = context_.gpu.device;
        const glm::ivec2 size = canvas.size();
        const auto pixels = device.allocate<Rgba>(static_cast<size_t>(size.x) * size.y);
        canvas.paint(window, pixels.as<uint32_t>());
        Image image{size.x, size.y, device.read(pixels)};
        image.flip();
        return image;
    }

    SimulationContext context_;
    SketchKernel& kernel_;
    const Shape& shape_;
    Window window_;
    std::optional<glm::ivec2> screen_; ///< The size of the frames, as opposed to a screenshot's.
    bool is_new_frame_ = false;
    Canvas canvas_;
    SharedTexture picture_;
    ScreenPass enlarge_{"sketch/enlarge.frag"};
};

} // namespace

std::unique_ptr<Simulation> make_picture_sketch(const SimulationContext& context, SketchKernel& kernel,
                                                const Shape& shape) {
    return std::make_unique<PictureSketch>(context, kernel, shape);
}

} // namespace kernelarium::sketch
