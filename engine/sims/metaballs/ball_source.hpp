#pragma once

#include "engine/primitives/between_steps.hpp"
#include "engine/sims/metaballs/balls.hpp"
#include "engine/sims/metaballs/source.hpp"

namespace kernelarium::metaballs {

/// The field of the moving balls, any of which the mouse can drag.
class BallSource final : public Source {
public:
    explicit BallSource(const SimulationContext& context);

    bool handle(const Input& input, const Camera& camera) override;
    bool advance(int steps, float lag) override;
    void parameter_changed(std::string_view name) override;
    void code_changed() override { is_stale_ = true; }
    void save(StateWriter& state) const override { balls_.save(state); }
    void restore(const StateReader& state) override { balls_.restore(state); }

    const Grid& grid() const override { return field_.grid(); }
    Interval range() const override { return {0, 1.5 * params_.precise("stiffness")}; }
    Surface::Paint paint() override;
    Mesh mesh_for_export() override;

private:
    void pick(const Ray& ray, const Camera& camera);

    Device& device_;
    const Parameters& params_;
    Balls balls_;
    BallField field_;
    BetweenSteps between_steps_{device_};
    float lag_ = 0;
    Balls::Grip grip_;
    float grip_depth_ = 0;     ///< In front of the camera.
    glm::vec3 grip_offset_{0}; ///< From the pointer's ray to the ball's centre.
    bool is_stale_ = true;
};

} // namespace kernelarium::metaballs
