#pragma once

#include "engine/sims/terrain/terrain_renderer.hpp"
#include "engine/state/state_reader.hpp"
#include "engine/state/state_writer.hpp"

namespace kernelarium::terrain {

/// Moves the camera, for the user or by itself, and keeps it above the ground.
class Navigator {
public:
    Navigator(HeightField& field, Parameters& params) : field_(field), params_(params) {}

    /// Goes to the edits, or else to the start of the flight over the chosen region. Call it before anything else.
    void visit_region();
    void look_over(const Region& region);

    /// Steering takes over from the autopilot.
    void handle(const Input& input);
    /// `lag` is Frame::lag.
    void advance(int steps, float lag = 0);
    /// Call this when the ground or the sea has changed.
    void forget_ground() { survey_.reset(); }

    View view() const;
    void set_view(const View& view);
    /// What the autopilot needs to fly on just as it would have.
    void save(StateWriter& state) const;
    void restore(const StateReader& state);

    Viewpoint viewpoint(glm::ivec2 picture_size) const;
    /// Where the ray through a pixel meets the ground, on the map.
    std::optional<glm::dvec2> ground_at(glm::vec2 pixel, glm::ivec2 picture_size);

    /// The ground in the middle of the picture, or failing that a place ahead.
    glm::dvec2 focus(glm::ivec2 picture_size);

private:
    /// The highest ground or sea around a position of the camera.
    struct Survey {
        glm::dvec3 from;
        double below;
        double beside; ///< As far each way as the camera is above the ground.
        double ahead;  ///< Where the autopilot will soon be.
    };

    const Survey& survey();
    /// The highest ground or sea in a square `reach` each way from `centre`.
    double highest_around(glm::dvec2 centre, double reach);
    double cruising_height() { return survey().ahead + params_.precise("flight_height"); }
    void cruise(int steps);
    void circle(const Region& region, int steps);
    void measure_altitude(double easing);
    glm::dvec2 place() const { return {camera_.position.x, camera_.position.z}; }

    HeightField& field_;
    Parameters& params_;
    FlyCamera camera_;
    FlyCamera last_step_; ///< What the autopilot added to the position and the heading.
    float lag_ = 0;
    std::optional<Survey> survey_;
    double seconds_flown_ = 0;
    double climb_ = 0; ///< Metres a second.
    double altitude_ = 0;
};

} // namespace kernelarium::terrain
