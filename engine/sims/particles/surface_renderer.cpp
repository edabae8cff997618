// The particles as one body: the metaballs' extractor wraps them in a mesh, without a copy through the host.

#include "engine/compute/runs.hpp"
#include "engine/sims/metaballs/ball_surface.hpp"
#include "engine/sims/particles/renderer.hpp"

namespace kernelarium::particles {

namespace {

constexpr float field_radii = 3.6f; // How far a particle's field reaches.
constexpr double iso = 0.55;

class SurfaceRenderer final : public Renderer {
public:
    SurfaceRenderer(const Setup& setup, const Box& box, float particle_radius)
        : device_(setup.machine.device), params_(setup.params),
          state_(State::allocate_drawn(device_, params_.integer("count"))),
          balls_(device_.allocate<glm::vec4>(state_.count())),
          widen_into_balls_(Program(device_, "particles/surface.cl").kernel("widen_into_balls")),
          surface_(setup.machine.interop) {
        const float radii_per_sample = setup.machine.is_gpu_class() ? 1.7f : 2.0f;
        const glm::vec3 margin(particle_radius, 0, particle_radius);
        shape_ = {.box = {box.low - margin, box.high + margin}, .largest_radius = field_radii * particle_radius};
        shape_.resolution =
            std::clamp(static_cast<int>(shape_.box.longest_side() / (radii_per_sample * particle_radius)), 16, 512);
    }

    State acquire(AcquireScope& /*scope*/) override { return state_; }

    void prepare(AcquireScope& scope, const State& state, const Viewpoint& /*view*/) override {
        widen_into_balls_(work_items_for(device_, state.count()), state.positions, state.count(), shape_.largest_radius,
                          balls_);
        surface_.wrap(scope, balls_, state.count(), shape_, iso);
    }

    void draw(const Viewpoint& view) override {
        const glm::vec3 color(to_linear(params_.gradient("colors").srgb_at(0.28f)));
        surface_.draw(view.camera, {metaballs::Appearance::Material::wax, color});
        backdrop_.draw(view.camera, view.floor);
        surface_.draw_shadow(view.camera);
    }

    Look look() const override { return {}; }
    std::optional<Mesh> mesh() override { return surface_.read(); }

private:
    Device& device_;
    const Parameters& params_;
    State state_;
    Buffer<glm::vec4> balls_;
    Kernel widen_into_balls_;
    metaballs::FieldShape shape_{};
    metaballs::BallSurface surface_;
    Backdrop backdrop_;
};

} // namespace

std::unique_ptr<Renderer> make_surface_renderer(const Setup& setup, const Box& box, float particle_radius) {
    return std::make_unique<SurfaceRenderer>(setup, box, particle_radius);
}

} // namespace kernelarium::particles
