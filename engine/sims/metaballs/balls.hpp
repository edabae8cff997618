#pragma once

#include "engine/isosurface/ball_field.hpp"
#include "engine/params/parameters.hpp"
#include "engine/state/state_reader.hpp"
#include "engine/state/state_writer.hpp"

namespace kernelarium::metaballs {

using namespace isosurface;

/// The balls of the simulation and their motion. See kernels/metaballs/metaballs.cl.
class Balls {
public:
    /// A ball that the user holds at a place.
    struct Grip {
        int ball = -1;
        glm::vec3 place{0};
    };

    Balls(Device& device, const Parameters& params, uint32_t seed);

    /// With no steps, only radii, colours and the held ball change.
    void move(int steps, const Grip& grip);
    /// Call it when the `colors` parameter has changed.
    void load_palette();
    void save(StateWriter& state) const;
    void restore(const StateReader& state);

    /// The field that the parameters describe.
    FieldShape shape(int resolution) const;

    size_t count() const { return balls_.size(); }
    const Buffer<glm::vec4>& balls() const { return balls_; }
    const Buffer<glm::vec4>& velocities() const { return velocities_; }
    const Buffer<glm::vec4>& colors() const { return colors_; }

private:
    float largest_radius() const;

    Device& device_;
    const Parameters& params_;
    uint32_t seed_;
    Program program_;
    Kernel move_balls_ = program_.kernel("move_balls");
    Buffer<glm::vec4> balls_;
    Buffer<glm::vec4> velocities_;
    Buffer<glm::vec4> colors_;
    Buffer<glm::vec4> palette_;
};

} // namespace kernelarium::metaballs
