#include "engine/sims/particles/particles.hpp"

#include "engine/core/error.hpp"
#include "engine/sims/particles/benchmarks.hpp"
#include "engine/sims/particles/collisions.hpp"
#include "engine/sims/particles/emitter.hpp"
#include "engine/sims/particles/gravity.hpp"
#include "engine/sims/particles/liquid.hpp"
#include "engine/sims/particles/point_cloud.hpp"
#include "engine/sims/particles/renderer.hpp"
#include "engine/sims/recipe.hpp"

namespace kernelarium::particles {

namespace {

using OpenImage = std::shared_ptr<const Image>;

constexpr int most_points = 20'000'000;

std::unique_ptr<Behaviour> make_behaviour(const Setup& setup) {
    Device& device = setup.machine.device;
    const std::string& name = setup.params.text("behaviour");
    if (name == "gravity") {
        return std::make_unique<Gravity>(device, setup.params, setup.seed);
    }
    if (name == "collisions") {
        return std::make_unique<Collisions>(device, setup.params, setup.seed);
    }
    if (name == "liquid") {
        return std::make_unique<Liquid>(device, setup.params, setup.seed);
    }
    const auto* image = std::any_cast<OpenImage>(&setup.document);
    return std::make_unique<Emitter>(device, setup.params, setup.seed, image != nullptr ? image->get() : nullptr);
}

void require_few_points(const Parameters& params) {
    if (params.integer("count") > most_points) {
        throw InputError("sprites and spheres are limited to a count of {}. Set renderer to splat", most_points);
    }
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

/// The best-looking renderer that is still quick at this count.
std::string choose_renderer(const Setup& setup, const Staging& staging) {
    const int count = setup.params.integer("count");
    const bool is_software = setup.machine.gl.is_software;
    if (setup.params.text("behaviour") == "liquid") {
        return "surface";
    }
    if (setup.params.text("behaviour") == "gravity") {
        return "stars";
    }
    if (staging.box) {
        return "spheres";
    }
    return count > (is_software ? 6'000 : 500'000) ? "splat" : "sprites";
}

std::unique_ptr<Renderer> make_renderer(const Setup& setup, const Staging& staging) {
    const std::string& wanted = setup.params.text("renderer");
    const std::string name = wanted == "auto" ? choose_renderer(setup, staging) : wanted;
    if (name == "splat") {
        return make_splat_renderer(setup);
    }
    if (name == "stars") {
        if (setup.params.text("behaviour") != "gravity") {
            throw InputError("stars need bodies in orbit: set behaviour to gravity");
        }
        return make_star_renderer(setup);
    }
    if (name == "surface") {
        if (!staging.box) {
            throw InputError("a surface needs particles in a box: set behaviour to liquid or collisions");
        }
        return make_surface_renderer(setup, *staging.box, staging.particle_radius);
    }
    require_few_points(setup.params);
    return name == "spheres" ? make_sphere_renderer(setup, staging) : make_sprite_renderer(setup);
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

/// Joins a behaviour to a renderer.
class Particles final : public Simulation {
public:
    Particles(const Setup& setup, std::unique_ptr<Behaviour> behaviour)
        : setup_(setup), behaviour_(std::move(behaviour)), staging_(behaviour_->staging()),
          velocities_(device().allocate<glm::vec4>(setup.params.integer("count"))),
          renderer_(make_renderer(setup, staging_)), count_alive_(device(), "float4", "x.w > 0") {
        AcquireScope scope(setup_.machine.interop);
        behaviour_->start(acquire(scope));
    }

    void handle(const Input& input) override {
        staging_.camera.handle(input);
        const Camera camera = staging_.camera.camera(input.size);
        const Ray ray = camera.ray_through(input.pointer);
        const float range = staging_.camera.distance / glm::dot(ray.direction, camera.forward);
        behaviour_->point_at(input.hovering ? std::optional(ray.origin + ray.direction * range) : std::nullopt);
    }

    void step(Frame& frame) override {
        const State state = acquire(frame.shared);
        behaviour_->advance(state, frame.steps);
        steps_taken_ += frame.steps;
        renderer_->prepare(frame.shared, state, viewpoint(frame.size));
    }

    void draw(glm::ivec2 size) override {
        renderer_->draw(viewpoint(size));
        if (staging_.box) {
            outline_.use()
                .set("view_projection", viewpoint(size).camera.view_projection())
                .set("low", glm::vec3(staging_.box->low))
                .set("high", glm::vec3(staging_.box->high));
            no_attributes_.bind();
            glDrawArrays(GL_LINES, 0, 24);
        }
    }

    Look look() const override { return renderer_->look(); }

    View view() const override {
        View view = staging_.camera.view();
        if (staging_.box) {
            view["box_height"] = staging_.box->high.y;
        }
        return view;
    }

    // A box grows with the count, and a view of another box grows with it.
    void set_view(const View& view) override {
        View scaled = view;
        if (staging_.box) {
            double box_height = staging_.box->high.y;
            take_from(view, "box_height", box_height, 1e-3, 1e6);
            for (auto& [name, number] : scaled) {
                number *= name == "yaw" || name == "pitch" ? 1 : staging_.box->high.y / box_height;
            }
        }
        staging_.camera.set_view(scaled);
    }

    void parameter_changed(std::string_view name) override {
        if (name == "renderer") {
            change_renderer();
        } else if (name.starts_with("view_")) {
            staging_.camera = behaviour_->staging().camera;
        }
        staging_.floor = behaviour_->staging().floor;
    }

    std::vector<Figure> figures() override {
        AcquireScope scope(setup_.machine.interop);
        const State state = acquire(scope);
        std::vector<Figure> figures = behaviour_->figures(state);
        figures.insert(figures.begin(), {"alive", static_cast<int64_t>(count_alive_(state.positions, state.count()))});
        return figures;
    }

    void show_controls(Controls& controls) override { behaviour_->show_controls(controls); }

    void require_exportable(const Path& path) const override {
        if (extension_of(path) != ".ply" && renderer_->surface() == nullptr) {
            throw InputError(
                "particles export as .ply. Other formats hold a liquid's surface, with renderer set to surface");
        }
    }

    void export_to(const Path& path) override {
        if (extension_of(path) == ".ply") {
            AcquireScope scope(setup_.machine.interop);
            write_mesh(path, read_point_cloud(device(), acquire(scope)));
        } else {
            write_mesh(path, renderer_->surface()->read());
        }
    }

private:
    Device& device() const { return setup_.machine.device; }

    Viewpoint viewpoint(glm::ivec2 size) const {
        return {staging_.camera.camera(size), staging_.camera.distance, staging_.floor,
                steps_taken_ * double{step_seconds}};
    }

    State acquire(AcquireScope& scope) {
        State state = renderer_->acquire(scope);
        state.velocities = velocities_;
        return state;
    }

    void change_renderer() {
        auto next = make_renderer(setup_, staging_);
        {
            AcquireScope scope(setup_.machine.interop);
            const State from = renderer_->acquire(scope);
            const State to = next->acquire(scope);
            device().copy(from.positions, to.positions, from.count());
            device().copy(from.colors, to.colors, from.count());
        }
        renderer_ = std::move(next);
    }

    Setup setup_;
    std::unique_ptr<Behaviour> behaviour_;
    Staging staging_;
    Buffer<glm::vec4> velocities_;
    std::unique_ptr<Renderer> renderer_;
    Reduce<uint64_t> count_alive_;
    Shader outline_{"particles/outline.vert", "particles/outline.frag"};
    VertexArray no_attributes_;
    int64_t steps_taken_ = 0;
};

} // namespace

std::unique_ptr<Simulation> make_particles(const Setup& setup, std::unique_ptr<Behaviour> behaviour) {
    return std::make_unique<Particles>(setup, std::move(behaviour));
}

SimulationType type() {
    return {.name = "particles",
            .title = "Particles",
            .key = 1,
            .mouse_help = "Drag turns, right-drag pans, wheel zooms",
            .create = [](const Setup& setup) { return make_particles(setup, make_behaviour(setup)); },
            .run_benchmarks = run_benchmarks,
            .opens = {".png", ".jpg", ".jpeg"},
            .read = open_image,
            .fit_to = fit_to_image,
            .require_possible = require_possible,
            .exports = mesh_extensions()};
}

} // namespace kernelarium::particles
