// For large counts: the particles stay in OpenCL's own memory, and only the picture is shared.

#include "engine/gpu/compute/kernel.hpp"
#include "engine/points/renderer.hpp"
#include "engine/points/splatter.hpp"

namespace kernelarium::points {

namespace {

constexpr int rows_per_dot = 900; // In a taller picture, a particle lights a square of pixels.

class SplatRenderer : public Renderer {
public:
    explicit SplatRenderer(GpuContext& gpu, const Parameters& params)
        : interop_(gpu.interop), params_(params), state_(State::allocate_drawn(gpu.device, params_.integer("count"))),
          splatter_(gpu.device, params_) {}

    State acquire(AcquireScope& /*scope*/) override { return state_; }

    void prepare(AcquireScope& scope, const State& state, const Viewpoint& view) override {
        splat(scope, state, view, light_per_particle(params_));
    }

    void draw(const Viewpoint& view) override {
        light_.bind(0);
        const int dot = std::max((view.camera.size.y + rows_per_dot / 2) / rows_per_dot, 1);
        const Backdrop& backdrop =
            backdrops_.try_emplace(dot, "particles/splat.frag", define("DOT", dot)).first->second;
        backdrop.draw(view.camera, view.floor);
    }

    Look look() const override { return {Look::Kind::glowing, 0.16f}; }

protected:
    /// `light` is what a white particle gives, in square metres.
    void splat(AcquireScope& scope, const State& state, const Viewpoint& view, float light) {
        const float pixels_per_metre = view.camera.focal_pixels() / view.target_distance;
        light_.resize(interop_, view.camera.size);
        splatter_(state, view.camera, view.target_distance, light * pixels_per_metre * pixels_per_metre,
                  scope.acquire_to_overwrite(light_));
    }

private:
    Interop& interop_;
    const Parameters& params_;
    State state_;
    Splatter splatter_;
    SharedLightTexture light_;
    std::map<int, Backdrop> backdrops_; ///< By the side of that square.
};

/// Splats a cloud of stars for each body. See kernels/particles/stars.cl.
class StarRenderer final : public SplatRenderer {
public:
    explicit StarRenderer(GpuContext& gpu, const Parameters& params)
        : SplatRenderer(gpu, params), device_(gpu.device), params_(params),
          stars_per_body_(std::clamp(
              by_tier(params_.tier(), 270'000, 1'000'000, 4'200'000, 4'200'000) / params_.integer("count"), 1, 1024)),
          stars_(State::allocate_drawn(device_, sky_stars + stars_per_body_ * params_.integer("count"))),
          scatter_stars_(
              build_program(device_, params_, "stars.cl", define("SKY_STARS", sky_stars)).kernel("scatter_stars")) {}

    void prepare(AcquireScope& scope, const State& state, const Viewpoint& view) override {
        constexpr float mean_opacity = 0.015f;
        scatter_stars_(work_items_for(device_, stars_.count()), state.positions, state.velocities, state.colors,
                       stars_per_body_, stars_.count(), glm::vec4(view.camera.eye, 0), view.target_distance,
                       stars_.positions, stars_.colors);
        splat(scope, stars_, view, light_per_particle(params_) / (mean_opacity * stars_per_body_));
    }

private:
    static constexpr int sky_stars = 24'000;

    Device& device_;
    const Parameters& params_;
    int stars_per_body_;
    State stars_;
    Kernel scatter_stars_;
};

} // namespace

std::unique_ptr<Renderer> make_splat_renderer(GpuContext& gpu, const Parameters& params) {
    return std::make_unique<SplatRenderer>(gpu, params);
}

std::unique_ptr<Renderer> make_star_renderer(GpuContext& gpu, const Parameters& params) {
    return std::make_unique<StarRenderer>(gpu, params);
}

} // namespace kernelarium::points
