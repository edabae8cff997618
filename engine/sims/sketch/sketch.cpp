#include "engine/sims/sketch/buffer_view.hpp"
#include "engine/sims/sketch/sketch_kernel.hpp"

namespace kernelarium::sketch {

namespace {

/// Runs one file of OpenCL C. An edit can turn it from one kind of sketch into the other.
class Sketch final : public Simulation {
public:
    explicit Sketch(const SimulationContext& context)
        : context_(context), kernel_({context.gpu.device, context.params, context.seed, context.sketch, context.loads}),
          shape_(kernel_.shape()), current_(make_for(shape_)) {}

    Look look() const override { return is_stopped_ || shown_buffer() ? Look{Look::Kind::flat} : current_->look(); }
    View view() const override { return current_->view(); }
    void set_view(const View& view) override { current_->set_view(view); }
    void stop() override { is_stopped_ = true; }
    void export_to(const Path& path) override { current_->export_to(path); }
    std::vector<std::string> warnings() const override { return plan().warnings(); }
    void require_buffer(const std::string& name) const override { plan().index_of(name); }
    void dump(const std::string& buffer, const Path& path) override { kernel_.own().dump(buffer, path); }

    void handle(const Input& input) override {
        screen_ = input.size;
        buffer_view_.handle(input);
        current_->handle(input);
    }

    void require_exportable(const Path& path) const override {
        is_stopped_ ? throw InputError("the sketch is stopped, so there is nothing to export")
                    : current_->require_exportable(path);
    }

    void draw(glm::ivec2 size) override {
        if (is_stopped_) {
            glClearColor(0.03f, 0.03f, 0.04f, 1);
            glClear(GL_COLOR_BUFFER_BIT);
        } else {
            shown_buffer() ? buffer_view_.draw() : current_->draw(size);
        }
    }

    void step(Frame& frame) override {
        if (is_stopped_) {
            return;
        }
        kernel_.own().step(screen_.value_or(frame.size), frame.steps);
        current_->step(frame);
        if (const auto buffer = shown_buffer()) {
            buffer_view_.prepare(frame, *buffer);
        }
    }

    void save(StateWriter& state) override {
        kernel_.own().save(state);
        current_->save(state);
    }

    void restore(const StateReader& state) override {
        kernel_.own().restore(state);
        current_->restore(state);
    }

    std::vector<Figure> figures() override {
        differences_ = kernel_.own().differences();
        const bool has_buffers = !kernel_.own().buffers().empty();
        buffer_description_ = has_buffers && shown_buffer() ? buffer_view_.describe(*shown_buffer()) : "";
        return current_->figures();
    }

    std::vector<std::string> failed_checks() override {
        std::vector<std::string> failures;
        const auto differences = kernel_.own().differences();
        for (size_t check = 0; check < differences.size(); ++check) {
            if (differences[check]) {
                failures.push_back(fmt::format("{}:{}: the check has failed: {}", plan().file,
                                               plan().checks[check].line, *differences[check]));
            }
        }
        return failures;
    }

    void show_controls(Controls& controls) override {
        if (is_stopped_) {
            controls.text("This sketch is stopped. Save it, or change a parameter, to run it again.");
        }
        for (size_t index = 0; index < std::min(differences_.size(), plan().checks.size()); ++index) {
            const Plan::Check& check = plan().checks[index];
            controls.text(differences_[index] ? "They differ: " + *differences_[index]
                                              : fmt::format("{} and {} agree.", plan().buffers[check.left].name,
                                                            plan().buffers[check.right].name));
        }
        if (!plan().buffers.empty()) {
            std::vector<std::string> labels(has_picture() ? 1 : 0, "Picture");
            std::ranges::transform(plan().buffers, std::back_inserter(labels), &Plan::Array::name);
            controls.choice(labels, chosen_view_);
        }
        if (!buffer_description_.empty()) {
            controls.text(buffer_description_);
        }
    }

    void parameter_changed(std::string_view name) override {
        kernel_.load_images();
        current_->parameter_changed(name);
        kernel_.own().follow_parameters();
        is_stopped_ = false;
    }

    void require_runnable(const Parameters& params, const LiveProgram& program) const override {
        if (program.name == context_.sketch.name) {
            kernel_.own().require_runnable(params, {program.name, program.files.at(program.name)}, program.built);
        }
    }

    void code_changed() override {
        kernel_.own().follow_code();
        const Shape shape = kernel_.shape();
        if (shape.moves_particles != shape_.moves_particles) {
            current_ = make_for(shape);
        }
        shape_ = shape;
        chosen_view_ = chosen_view_ < std::ssize(plan().buffers) + (has_picture() ? 1 : 0) ? chosen_view_ : 0;
        current_->code_changed();
        is_stopped_ = false;
    }

private:
    const Plan& plan() const { return kernel_.own().plan(); }
    bool has_picture() const { return plan().has_pixel || shape_.moves_particles || plan().buffers.empty(); }

    std::optional<size_t> shown_buffer() const {
        const int buffer = chosen_view_ - (has_picture() ? 1 : 0);
        return buffer >= 0 ? std::optional<size_t>(buffer) : std::nullopt;
    }

    std::unique_ptr<Simulation> make_for(const Shape& shape) {
        return shape.moves_particles ? make_particle_sketch(context_, kernel_)
                                     : make_picture_sketch(context_, kernel_, shape_);
    }

    SimulationContext context_;
    SketchKernel kernel_;
    Shape shape_;
    std::unique_ptr<Simulation> current_;
    std::optional<glm::ivec2> screen_; ///< The size of the frames, as opposed to a screenshot's.
    BufferView buffer_view_{context_.gpu, kernel_.own()};
    bool is_stopped_ = false;
    int chosen_view_ = 0;
    std::vector<std::optional<std::string>> differences_; ///< These two are as of the last figures().
    std::string buffer_description_;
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
            .run_small_case = run_small_case,
            .file_parameter = "image"};
}

} // namespace kernelarium::sketch
