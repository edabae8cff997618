// A sketch as one more behaviour of the particle simulation, which then does all the drawing.

#include "engine/core/arithmetic.hpp"
#include "engine/core/error.hpp"
#include "engine/sims/particles/particles.hpp"
#include "engine/sims/registry.hpp"
#include "engine/sims/sketch/medium.hpp"

namespace kernelarium::sketch {

namespace {

using particles::State;

class SketchBehaviour final : public particles::Behaviour {
public:
    SketchBehaviour(Device& device, const Parameters& look, SketchKernel& kernel)
        : device_(device), look_(look), kernel_(kernel) {}

    void start(const State& state) override { state.clear(device_); }

    void advance(const State& state, int steps) override {
        constexpr int row = 4096;
        job_.kind = Job::move;
        job_.size = {row, divide_up<int>(state.count(), row)};
        job_.count = state.count();
        job_.radius = look_.real("radius");
        for (int step = 0; step < steps; ++step, ++job_.frame, ++job_.still) {
            kernel_.run(job_, {}, {state.positions, state.velocities, state.colors});
        }
    }

    particles::Staging staging() const override {
        return {.camera = {{0, 0, 0}, 7.5f, {-0.7f, -0.2f}}, .floor = {.light = glm::vec3(0)}};
    }

    void point_at(const std::optional<glm::vec3>& place) override {
        job_.mouse = place ? glm::vec2(*place) : job_.mouse;
    }

private:
    Device& device_;
    const Parameters& look_;
    SketchKernel& kernel_;
    Job job_;
};

class ParticleSketch final : public Simulation {
public:
    ParticleSketch(const Setup& setup, SketchKernel& kernel)
        : setup_(setup), kernel_(kernel),
          look_(default_parameters(simulation_named("particles"), setup.params.tier())) {
        follow_parameters();
    }

    void handle(const Input& input) override { particles_->handle(input); }
    void step(Frame& frame) override { particles_->step(frame); }
    void draw(glm::ivec2 size) override { particles_->draw(size); }
    Look look() const override { return particles_->look(); }
    View view() const override { return particles_->view(); }
    void set_view(const View& view) override { particles_->set_view(view); }
    void parameter_changed(std::string_view /*name*/) override { follow_parameters(); }
    void code_changed() override { follow_parameters(); }
    std::vector<Figure> figures() override { return particles_->figures(); }

    void require_exportable(const Path& path) const override {
        if (extension_of(path) != ".ply") {
            throw InputError("a particle sketch exports as .ply. Take a screenshot for its picture");
        }
    }

    void export_to(const Path& path) override { particles_->export_to(path); }

private:
    /// A sketch steers the renderers by declaring parameters with their names.
    void follow_parameters() {
        const Parameters before = look_;
        try {
            for (const Parameter& parameter : setup_.params.schema()) {
                if (std::ranges::count(std::array{"count", "renderer", "radius", "brightness"}, parameter.name) > 0) {
                    look_.set(parameter.name, setup_.params.format(parameter.name));
                }
            }
            if (!particles_ || look_.value("count") != before.value("count")) {
                const View kept = particles_ ? view() : View();
                particles_ =
                    particles::make_particles({setup_.machine, look_, setup_.seed, setup_.document, setup_.sketch},
                                              std::make_unique<SketchBehaviour>(setup_.machine.device, look_, kernel_));
                set_view(kept);
            } else if (look_.value("renderer") != before.value("renderer")) {
                particles_->parameter_changed("renderer");
            }
        } catch (...) {
            look_ = before;
            throw;
        }
    }

    Setup setup_;
    SketchKernel& kernel_;
    Parameters look_;
    std::unique_ptr<Simulation> particles_;
};

} // namespace

std::unique_ptr<Simulation> make_particle_sketch(const Setup& setup, SketchKernel& kernel) {
    return std::make_unique<ParticleSketch>(setup, kernel);
}

} // namespace kernelarium::sketch
