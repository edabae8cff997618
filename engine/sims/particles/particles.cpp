#include "engine/compute/reduce.hpp"
#include "engine/sims/particles/emitter.hpp"
#include "engine/sims/particles/renderer.hpp"

namespace kernelarium::particles {

namespace {

using OpenImage = std::shared_ptr<const Image>;

std::unique_ptr<Behaviour> make_behaviour(const Setup& setup) {
    const auto* image = std::any_cast<OpenImage>(&setup.document);
    return std::make_unique<Emitter>(setup.machine.device, setup.params, setup.seed,
                                     image != nullptr ? image->get() : nullptr);
}

std::unique_ptr<Renderer> make_renderer(const Setup& setup) {
    const int most_sprites = setup.machine.gl.is_software ? 20'000 : 1'000'000;
    const std::string& name = setup.params.text("renderer");
    if (name == "splat" || (name == "auto" && setup.params.integer("count") > most_sprites)) {
        return make_splat_renderer(setup);
    }
    return name == "spheres" ? make_sphere_renderer(setup) : make_sprite_renderer(setup);
}

/// Joins a behaviour to a renderer.
class Particles final : public Simulation {
public:
    explicit Particles(const Setup& setup)
        : setup_(setup), velocities_(device().allocate<glm::vec4>(setup.params.integer("count"))),
          renderer_(make_renderer(setup)), behaviour_(make_behaviour(setup)), staging_(behaviour_->staging()),
          count_alive_(device(), "float4", "x.w > 0") {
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
        renderer_->prepare(frame.shared, state, view(frame.size));
    }

    void draw(glm::ivec2 size) override { renderer_->draw(view(size)); }

    Look look() const override { return renderer_->look(); }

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

private:
    Device& device() const { return setup_.machine.device; }

    View view(glm::ivec2 size) const {
        return {staging_.camera.camera(size), staging_.camera.distance, staging_.floor};
    }

    State acquire(AcquireScope& scope) {
        State state = renderer_->acquire(scope);
        state.velocities = velocities_;
        return state;
    }

    void change_renderer() {
        auto next = make_renderer(setup_);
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
    Buffer<glm::vec4> velocities_;
    std::unique_ptr<Renderer> renderer_;
    std::unique_ptr<Behaviour> behaviour_;
    Staging staging_;
    Reduce<uint64_t> count_alive_;
};

} // namespace

SimulationType type() {
    return {.name = "particles",
            .title = "Particles",
            .key = 1,
            .mouse_help = "Drag turns, right-drag pans, wheel zooms",
            .create = create<Particles>};
}

} // namespace kernelarium::particles
