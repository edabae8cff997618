#pragma once

#include "engine/points/state.hpp"
#include "engine/scene/simulation.hpp"

namespace kernelarium::particles {

using namespace points;

/// One way for particles to move. A behaviour knows nothing of how they are drawn.
class Behaviour {
public:
    virtual ~Behaviour() = default;

    /// Fills in the starting state.
    virtual void start(const State& state) = 0;
    /// With 0 steps, only brings colours and radii up to date with the parameters.
    virtual void advance(const State& state, int steps) = 0;
    virtual Staging staging() const = 0;

    /// What it keeps besides the particles, which are back before restore() is called.
    virtual void save(StateWriter& writer) const = 0;
    virtual void restore(const StateReader& reader, const State& state) = 0;

    /// Where the mouse points in the scene, if it is over the picture.
    virtual void point_at(const std::optional<glm::vec3>& /*place*/) {}
    virtual std::vector<Figure> figures(const State& /*state*/) { return {}; }
    virtual void show_controls(Controls& /*controls*/) {}
};

/// The `colors` parameter as a table for kernels, in the format of State::colors.
class GradientTable {
public:
    GradientTable(Device& device, const Parameters& params)
        : device_(device), params_(params), table_(device.allocate<uint32_t>(gradient_size)) {}

    /// Up to date with the parameter.
    const Buffer<uint32_t>& buffer();

private:
    Device& device_;
    const Parameters& params_;
    Buffer<uint32_t> table_;
    std::string source_;
};

} // namespace kernelarium::particles
