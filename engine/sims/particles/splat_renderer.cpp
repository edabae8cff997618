// For large counts: the particles stay in OpenCL's own memory, and only the picture is shared.

#include "engine/sims/particles/renderer.hpp"
#include "engine/sims/particles/splatter.hpp"

namespace kernelarium::particles {

namespace {

class SplatRenderer final : public Renderer {
public:
    explicit SplatRenderer(const Setup& setup)
        : interop_(setup.machine.interop), params_(setup.params),
          state_(State::allocate_drawn(setup.machine.device, params_.integer("count"))),
          splatter_(setup.machine.device, params_) {}

    State acquire(AcquireScope& /*scope*/) override { return state_; }

    void prepare(AcquireScope& scope, const State& state, const Viewpoint& view) override {
        const float pixels_per_metre = view.camera.focal_pixels() / view.target_distance;
        const float exposure = light_per_particle(params_) * pixels_per_metre * pixels_per_metre;
        light_.resize(interop_, view.camera.size);
        splatter_(state, view.camera, view.target_distance, exposure, scope.acquire(light_));
    }

    void draw(const Viewpoint& view) override {
        light_.bind(0);
        backdrop_.draw(view.camera, view.floor);
    }

    Look look() const override { return {Look::Kind::glowing, 0.16f}; }

private:
    Interop& interop_;
    const Parameters& params_;
    State state_;
    Splatter splatter_;
    SharedLightTexture light_;
    Backdrop backdrop_{"particles/splat.frag"};
};

} // namespace

std::unique_ptr<Renderer> make_splat_renderer(const Setup& setup) {
    return std::make_unique<SplatRenderer>(setup);
}

} // namespace kernelarium::particles
