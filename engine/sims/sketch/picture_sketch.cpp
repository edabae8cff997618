#include "engine/core/error.hpp"
#include "engine/sims/sketch/canvas.hpp"
#include "engine/sims/sketch/medium.hpp"

#include <glm/glm.hpp>

namespace kernelarium::sketch {

namespace {

constexpr double least_height = 1e-12;
constexpr double most_height = 1e6;
constexpr double farthest = 1e9;

class PictureSketch final : public Simulation {
public:
    PictureSketch(const Setup& setup, SketchKernel& kernel, const Shape& shape)
        : setup_(setup), kernel_(kernel), shape_(shape), canvas_(setup.machine.device, kernel, {0, 0}) {}

    void handle(const Input& input) override {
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
        const int pixel_size = setup_.params.integer("pixel_size");
        const glm::ivec2 size = (frame.size + pixel_size - 1) / pixel_size;
        int steps = frame.steps;
        if (size != canvas_.size()) {
            canvas_ = Canvas(setup_.machine.device, kernel_, size);
            steps = std::max(steps, 1); // Or a paused sketch would have no state to show.
        }
        for (int step = 0; step < steps; ++step) {
            canvas_.step(shape_, window_);
        }
        picture_.resize(setup_.machine.interop, size);
        canvas_.paint(window_, frame.shared.acquire(picture_));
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

    void parameter_changed(std::string_view /*name*/) override { canvas_.disturb(); }
    void code_changed() override { canvas_.disturb(); }
    std::vector<Figure> figures() override {
        return {{"steps", int64_t{canvas_.frame()}}, {"zoom", 2 / window_.height}};
    }

    void export_to(const Path& path) override {
        if (extension_of(path) != ".png") {
            throw InputError("a picture sketch exports as .png");
        }
        if (setup_.params.text("image").empty()) {
            write_png(path, paint(canvas_, window_));
            return;
        }
        Canvas whole(setup_.machine.device, kernel_, kernel_.image_size());
        whole.step(shape_, {});
        write_png(path, paint(whole, {}));
    }

private:
    Image paint(Canvas& canvas, const Window& window) const {
        Device& device = setup_.machine.device;
        const glm::ivec2 size = canvas.size();
        const auto pixels = device.allocate<Rgba>(static_cast<size_t>(size.x) * size.y);
        canvas.paint(window, pixels.as<uint32_t>());
        Image image{size.x, size.y, device.read(pixels)};
        image.flip();
        return image;
    }

    Setup setup_;
    SketchKernel& kernel_;
    const Shape& shape_;
    Window window_;
    Canvas canvas_;
    SharedTexture picture_;
    ScreenPass enlarge_{"sketch/enlarge.frag"};
};

} // namespace

std::unique_ptr<Simulation> make_picture_sketch(const Setup& setup, SketchKernel& kernel, const Shape& shape) {
    return std::make_unique<PictureSketch>(setup, kernel, shape);
}

} // namespace kernelarium::sketch
