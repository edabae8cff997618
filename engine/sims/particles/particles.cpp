#include "engine/core/error.hpp"
#include "engine/formats/image/image_file.hpp"
#include "engine/points/particle_view.hpp"
#include "engine/scene/recipe.hpp"
#include "engine/sims/particles/collisions.hpp"
#include "engine/sims/particles/emitter.hpp"
#include "engine/sims/particles/gravity.hpp"
#include "engine/sims/particles/liquid.hpp"

namespace kernelarium::particles {

namespace {

using OpenImage = std::shared_ptr<const Image>;

std::unique_ptr<Behaviour> make_behaviour(const SimulationContext& context) {
    Device& device = context.gpu.device;
    const std::string& name = context.params.text("behaviour");
    if (name == "gravity") {
        return std::make_unique<Gravity>(device, context.params, context.seed);
    }
    if (name == "collisions") {
        return std::make_unique<Collisions>(device, context.params, context.seed);
    }
    if (name == "liquid") {
        return std::make_unique<Liquid>(device, context.params, context.seed);
    }
    const auto* image = std::any_cast<OpenImage>(&context.document);
    return std::make_unique<Emitter>(device, context.params, context.seed, image != nullptr ? image->get() : nullptr);
}

void require_possible(const Parameters& params) {
    const std::string& behaviour = params.text("behaviour");
    if (behaviour == "gravity") {
        Gravity::require_few(params.integer("count"), true);
    } else if (behaviour != "emitter") {
        Tank::require_few(params.integer("count"));
    }
    if (params.text("renderer") == "sprites" || params.text("renderer") == "spheres") {
        require_few_points(params);
    }
}

std::any open_image(const Path& path, const Parameters& /*params*/) {
    return std::make_shared<const Image>(read_image(path));
}

/// Shows the image as a sheet of particles that a breeze slowly frays.
void fit_to_image(const std::any& /*document*/, Parameters& params) {
    apply_settings({{"behaviour", "emitter"},
                    {"shape", "box"},
                    {"origin", "0,0,0"},
                    {"emitter_size", "3"},
                    {"speed", "0"},
                    {"strands", "0"},
                    {"spin", "0"},
                    {"bursts", "0"},
                    {"embers", "0"},
                    {"gravity", "0"},
                    {"turbulence", "0.15"},
                    {"mouse_attraction", "2"},
                    {"has_floor", "false"},
                    {"colors", "0:#ffffff 0.4:#ffffff 1:#ffffff00"},
                    {"brightness", "4"},
                    {"view_height", "0"}},
                   params);
}

void require_applicable(const std::any& /*document*/, const Parameters& params, std::string_view name) {
    if (name == "behaviour" && params.text(name) != "emitter") {
        throw InputError("only an emitter takes its colours from a picture. Leave out the picture, or behaviour");
    }
}

class Particles final : public Simulation {
public:
    explicit Particles(const SimulationContext& context)
        : interop_(context.gpu.interop), behaviour_(make_behaviour(context)),
          view_(context.gpu, context.params, behaviour_->staging()) {
        AcquireScope scope(interop_);
        behaviour_->start(view_.acquire(scope));
    }

    void handle(const Input& input) override { behaviour_->point_at(view_.handle(input)); }
    void draw(glm::ivec2 size) override { view_.draw(size); }
    Look look() const override { return view_.look(); }
    View view() const override { return view_.view(); }
    void set_view(const View& view) override { view_.set_view(view); }
    void show_controls(Controls& controls) override { behaviour_->show_controls(controls); }
    void export_to(const Path& path) override { view_.export_to(path); }

    void step(Frame& frame) override {
        view_.step(frame.shared, frame.size, frame.steps, frame.lag,
                   [&](const State& state) { behaviour_->advance(state, frame.steps); });
    }

    void save(StateWriter& state) override {
        view_.save(state);
        behaviour_->save(state);
    }

    void restore(const StateReader& state) override {
        view_.restore(state);
        AcquireScope scope(interop_);
        behaviour_->restore(state, view_.acquire(scope));
    }

    void parameter_changed(std::string_view name) override {
        if (name == "renderer") {
            view_.change_renderer();
        } else if (name.starts_with("view_")) {
            view_.staging.camera = behaviour_->staging().camera;
        }
        view_.staging.floor = behaviour_->staging().floor;
        view_.staging.pace = behaviour_->staging().pace;
    }

    std::vector<Figure> figures() override {
        const int64_t alive = view_.count_alive();
        AcquireScope scope(interop_);
        std::vector<Figure> figures = behaviour_->figures(view_.acquire(scope));
        figures.insert(figures.begin(), {"alive", alive});
        return figures;
    }

    void require_exportable(const Path& path) const override {
        if (extension_of(path) != ".ply" && !view_.has_surface()) {
            throw InputError(
                "particles export as .ply. Other formats hold a liquid's surface, with renderer set to surface");
        }
    }

private:
    Interop& interop_;
    std::unique_ptr<Behaviour> behaviour_;
    ParticleView view_;
};

} // namespace

void run_benchmarks(Bench& bench);

SimulationType type() {
    return {.name = "particles",
            .title = "Particles",
            .key = 1,
            .mouse_help = "Drag turns, right-drag pans, wheel zooms",
            .create = create<Particles>,
            .run_benchmarks = run_benchmarks,
            .opens = {".png", ".jpg", ".jpeg"},
            .read = open_image,
            .fit_to = fit_to_image,
            .require_applicable = require_applicable,
            .require_possible = require_possible,
            .exports = mesh_extensions()};
}

} // namespace kernelarium::particles
