#pragma once

#include "engine/isosurface/surface.hpp"
#include "engine/points/state.hpp"
#include "engine/rendering/compositor.hpp"

namespace kernelarium::points {

/// What a frame shows the particles from.
struct Viewpoint {
    Camera camera;
    float target_distance;
    Floor floor;
    double seconds; ///< Since the start.
};

/// One way to draw particles. It owns their positions and colours, because only it knows if GL must see those.
class Renderer {
public:
    virtual ~Renderer() = default;

    /// The state for this acquire scope's kernels, without the velocities.
    virtual State acquire(AcquireScope& scope) = 0;
    /// Runs any kernels that the picture needs, after the particles have moved.
    virtual void prepare(AcquireScope& /*scope*/, const State& /*state*/, const Viewpoint& /*view*/) {}
    virtual void draw(const Viewpoint& view) = 0;
    virtual Look look() const = 0;
    /// Null unless it shows triangles.
    virtual isosurface::Surface* surface() { return nullptr; }
};

std::unique_ptr<Renderer> make_sprite_renderer(GpuContext& gpu, const Parameters& params);
std::unique_ptr<Renderer> make_sphere_renderer(GpuContext& gpu, const Parameters& params, const Staging& staging);
std::unique_ptr<Renderer> make_splat_renderer(GpuContext& gpu, const Parameters& params);
std::unique_ptr<Renderer> make_star_renderer(GpuContext& gpu, const Parameters& params);
std::unique_ptr<Renderer> make_surface_renderer(GpuContext& gpu, const Parameters& params, const Box& box,
                                                float particle_radius);

/// The light that one particle gives: an equal share of the whole, so the picture does not dim as the count changes.
/// In square metres of white.
inline float light_per_particle(const Parameters& params) {
    constexpr float whole = 9;
    return whole * params.real("brightness") / params.real("count");
}

} // namespace kernelarium::points
