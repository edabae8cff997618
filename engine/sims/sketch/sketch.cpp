#include "engine/sims/sketch/medium.hpp"

namespace kernelarium::sketch {

namespace {

/// Runs one file of OpenCL C. An edit can turn it from one kind of sketch into the other.
class Sketch final : public Simulation {
public:
    explicit Sketch(const Setup& setup)
        : setup_(setup), kernel_(setup), shape_(kernel_.shape()), medium_(make_medium(shape_)) {}

    void handle(const Input& input) override { medium_->handle(input); }
    void step(Frame& frame) override { medium_->step(frame); }
    void draw(glm::ivec2 size) override { medium_->draw(size); }
    Look look() const override { return medium_->look(); }
    View view() const override { return medium_->view(); }
    void set_view(const View& view) override { medium_->set_view(view); }
    std::vector<Figure> figures() override { return medium_->figures(); }
    void require_exportable(const Path& path) const override { medium_->require_exportable(path); }
    void export_to(const Path& path) override { medium_->export_to(path); }

    void parameter_changed(std::string_view name) override {
        kernel_.load_images();
        medium_->parameter_changed(name);
    }

    void code_changed() override {
        const Shape shape = kernel_.shape();
        if (shape.moves_particles != shape_.moves_particles) {
            medium_ = make_medium(shape);
        }
        shape_ = shape;
        medium_->code_changed();
    }

private:
    std::unique_ptr<Simulation> make_medium(const Shape& shape) {
        return shape.moves_particles ? make_particle_sketch(setup_, kernel_)
                                     : make_picture_sketch(setup_, kernel_, shape_);
    }

    Setup setup_;
    SketchKernel kernel_;
    Shape shape_;
    std::unique_ptr<Simulation> medium_;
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
            .read = [](const Path& path, const Parameters& /*params*/) { return std::any(path); },
            .fit_to = fit_to_image,
            .require_possible = require_readable_images,
            .exports = {".png", ".ply"},
            .usual_sketch = "reaction-diffusion"};
}

} // namespace kernelarium::sketch
