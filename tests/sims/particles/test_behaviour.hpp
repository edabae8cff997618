#pragma once

#include "engine/sims/particles/behaviour.hpp"
#include "tests/support/test_scene.hpp"

namespace kernelarium::test {

/// One behaviour, started, with a state that a test can read and overwrite.
template <typename Kind>
struct TestBehaviour {
    TestBehaviour(Device& on, const std::vector<std::string>& assignments, auto... extra)
        : device(on), params(parameters("particles", assignments)),
          state(points::State::allocate(on, params.integer("count"))), behaviour(on, params, 5, extra...) {
        behaviour.start(state);
    }

    void advance(int steps) { behaviour.advance(state, steps); }
    std::vector<glm::vec4> positions() { return device.read(state.positions); }
    std::vector<glm::vec4> velocities() { return device.read(state.velocities); }

    bool is_finite() {
        const auto is_broken = [](const glm::vec4& vector) { return !std::isfinite(vector.x + vector.y + vector.z); };
        return std::ranges::none_of(positions(), is_broken) && std::ranges::none_of(velocities(), is_broken);
    }

    Device& device;
    Parameters params;
    points::State state;
    Kind behaviour;
};

/// Between the points, leaving out any fourth number.
inline double gap_between(const glm::dvec3& a, const glm::dvec3& b) {
    return glm::distance(a, b);
}

} // namespace kernelarium::test
