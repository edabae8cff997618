#include "engine/sims/sketch/sketch_kernel.hpp"

namespace kernelarium::sketch {

namespace {

/// Runs one file of OpenCL C. An edit can turn it from one kind of sketch into the other.
class Sketch final : public Simulation {
public:
    explicit Sketch(const SimulationContext& context)
        : context_(context), kernel_(context), shape_(kernel_.shape()), current_(make_for(shape_)) {}

    void handle(const Input& input) override { current_->handle(input); }
    void step(Frame& frame) override { current_->step(frame); }
    void draw(glm::ivec2 size) override { current_->draw(size); }
    Look look() const override { return current_->look(); }
    View view() const override { return current_->view(); }
    void set_view(const View& view) override { current_->set_view(view); }
    void save(StateWriter& state) override { current_->save(state); }
    void restore(const StateReader& state) override { current_->restore(state); }
    std::vector<Figure> figures() override { return current_->figures(); }
    void require_exportable(const Path& path) const override { current_->require_exportable(path); }
    void export_to(const Path& path) override { current_->export_to(path); }

    void parameter_changed(std::string_view name) override {
        kernel_.load_images();
        current_->parameter_changed(name);
    }

    void code_changed() override {
        const Shape shape = kernel_.shape();
        if (shape.moves_particles != shape_.moves_particles) {
            current_ = make_for(shape);
        }
        shape_ = shape;
        current_->code_changed();
    }

private:
    std::unique_ptr<Simulation> make_for(const Shape& shape) {
        return shape.moves_particles ? make_particle_sketch(context_, kernel_)
                                     : make_picture_sketch(context_, kernel_, shape_);
    }

    SimulationContext context_;
    SketchKernel kernel_;
    Shape shape_;
    std::unique_ptr<Simulation> current_;
};

// The image is a parameter, so its document is only its path.
void fit_to_image(const std::any& document, Parameters& params) {
    params.set("image", std::filesystem::absolute(std::any_cast<const Path&>(document)).string());
}

void require_readable_images(const Parameters& params) {
    for (const char* name : SketchKernel::image_parameters) {
        if (!params.text(name).empty()) {
            require_readable_image(params.text(name));
        }
    }
}

} // namespace

SimulationType type() {
    return {.name = "sketch",
            .title = "Sketch",
            .key = 5,
            .mouse_help = "Drag pans, wheel zooms, F3 shows the code",
            .create = create<Sketch>,
            .opens = {".png", ".jpg", ".jpeg"},
            .read =
                [](const Path& path, const Parameters& /*params*/) {
                    require_readable_image(path);
                    return std::any(path);
                },
            .fit_to = fit_to_image,
            .require_possible = require_readable_images,
            .exports = {".png", ".ply"},
            .usual_program = "assets/sketches/reaction-diffusion.cl",
            .file_parameter = "image"};
}

} // namespace kernelarium::sketch
