// The particles as one body of water: the metaballs' extractor wraps them in a mesh, without a copy through the host.

#include "engine/gpu/compute/kernel.hpp"
#include "engine/isosurface/ball_field.hpp"
#include "engine/isosurface/surface.hpp"
#include "engine/points/basin.hpp"
#include "engine/points/ripples.hpp"

#include <fmt/core.h>

namespace kernelarium::points {

namespace {

constexpr float field_radii = 4.5f; // How far a particle's field reaches.
constexpr float iso = 0.82f;
constexpr float water_index = 1.33f;

class SurfaceRenderer final : public Renderer {
public:
    SurfaceRenderer(GpuContext& gpu, const Parameters& params, const Box& box, float particle_radius)
        : device_(gpu.device), box_(box), ball_radius_(field_radii * particle_radius),
          state_(State::allocate_drawn(device_, params.integer("count"))),
          widen_into_balls_(build_program(device_, params, "surface.cl").kernel("widen_into_balls")),
          surface_(gpu.interop, SampleType::float32, params.tier()),
          ripples_(device_, box, by_tier(params.tier(), 240, 384, 640, 768)), basin_(box, true) {
        const float radii_per_sample = params.tier() == Tier::cpu ? 1.6f : 1.5f;
        const auto resolution = static_cast<int>(box.longest_side() / (radii_per_sample * particle_radius));
        field_.reshape({.box = box, .resolution = std::clamp(resolution, 16, 512), .largest_radius = ball_radius_});
        map_.resize(gpu.interop, ripples_.size());
    }

    State acquire(AcquireScope& /*scope*/) override { return state_; }

    void prepare(AcquireScope& scope, const State& state, const Viewpoint& view) override {
        widen_into_balls_(work_items_for(device_, state.count()), state.positions, state.colors, state.count(),
                          ball_radius_, balls_, ball_colors_);
        const Buffer<uint32_t> map = scope.acquire(map_);
        field_.sum(balls_, state.count());
        surface_.update(scope, field_.grid(), iso, {},
                        [this](const isosurface::DeviceMesh& mesh) { field_.paint(ball_colors_, mesh); });
        surface_.follow_rays(scope, view.camera.eye, water_index);
        ripples_(field_.grid(), iso, view.seconds, map);
    }

    void draw(const Viewpoint& view) override {
        const glm::vec4 frame(box_.low.x, box_.low.z, 1 / box_.extent().x, 1 / box_.extent().z);
        map_.bind(0);
        surface_.draw(basin_.describe_to(water_.use(), view, frame), view.camera);
        basin_.draw(view, frame);
        backdrop_.draw(view.camera, view.floor);
    }

    Look look() const override { return {}; }
    isosurface::Surface* surface() override { return &surface_; }

private:
    Device& device_;
    Box box_;
    float ball_radius_;
    State state_;
    Buffer<glm::vec4> balls_ = device_.allocate<glm::vec4>(state_.count());
    Buffer<glm::vec4> ball_colors_ = device_.allocate<glm::vec4>(state_.count());
    Kernel widen_into_balls_;
    isosurface::BallField field_{device_};
    isosurface::Surface surface_;
    Ripples ripples_;
    SharedTexture map_;
    Shader water_{"metaballs/surface.vert", "particles/water.frag",
                  studio_prelude() + define("MIRRORS", 0) + define("REFRACTS", 1) + define("WATER", 1) +
                      fmt::format("#define WATER_INDEX {}\n", water_index)};
    Basin basin_;
    Backdrop backdrop_;
};

} // namespace

std::unique_ptr<Renderer> make_surface_renderer(GpuContext& gpu, const Parameters& params, const Box& box,
                                                float particle_radius) {
    return std::make_unique<SurfaceRenderer>(gpu, params, box, particle_radius);
}

} // namespace kernelarium::points
