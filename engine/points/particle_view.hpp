#pragma once

#include "engine/points/renderer.hpp"
#include "engine/primitives/between_steps.hpp"
#include "engine/primitives/reduce.hpp"
#include "engine/state/state_reader.hpp"
#include "engine/state/state_writer.hpp"

namespace kernelarium::points {

/// The parameters that the renderers read, at their defaults.
Parameters default_style(Tier tier);
/// Throws InputError if there are too many particles for sprites or spheres.
void require_few_points(const Parameters& params);

/// Holds particles, and shows and exports them, whatever moves them. `params` has those of default_style().
class ParticleView {
public:
    ParticleView(GpuContext& gpu, const Parameters& params, const Staging& first);

    /// Moves the camera. Returns where the mouse points, if it is over the picture.
    std::optional<glm::vec3> handle(const Input& input);
    State acquire(AcquireScope& scope);
    /// Lets `move` take the particles `steps` on, and readies their picture. `lag` is Frame::lag.
    void step(AcquireScope& scope, glm::ivec2 size, int steps, float lag,
              const std::function<void(const State&)>& move);
    void draw(glm::ivec2 size);
    Look look() const { return renderer_->look(); }
    View view() const;
    void set_view(const View& view);

    /// These open their own acquire scope.
    void save(StateWriter& writer);
    void restore(const StateReader& reader);
    void change_renderer();
    int64_t count_alive();
    /// Points as PLY. Any other format needs a surface.
    void export_to(const Path& path);
    bool has_surface() const { return renderer_->surface() != nullptr; }

    Staging staging;

private:
    Viewpoint viewpoint(glm::ivec2 size) const {
        return {staging.camera.camera(size), staging.camera.distance, staging.floor, seconds_ - seconds_behind_};
    }

    GpuContext& gpu_;
    const Parameters& params_;
    Buffer<glm::vec4> velocities_ = gpu_.device.allocate<glm::vec4>(params_.integer("count"));
    std::unique_ptr<Renderer> renderer_;
    Reduce<uint64_t> count_alive_{gpu_.device, "float4", "x.w > 0"};
    Shader outline_{"particles/outline.vert", "particles/outline.frag"};
    VertexArray no_attributes_;
    BetweenSteps between_steps_{gpu_.device};
    double seconds_ = 0;
    double seconds_behind_ = 0;
    glm::ivec2 size_{1};
};

} // namespace kernelarium::points
