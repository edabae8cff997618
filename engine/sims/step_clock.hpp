#pragma once

#include "engine/sims/simulation.hpp"

namespace kernelarium {

/// Turns real time into fixed steps, so that motion is the same at any frame rate.
class StepClock {
public:
    static constexpr int most_steps = 4;

    /// How many steps a frame should take. Time that would need more than most_steps is dropped.
    int steps_for(double seconds) {
        owed_ += seconds / step_seconds;
        const int steps = static_cast<int>(std::min<double>(owed_, most_steps));
        owed_ = owed_ - steps < 1 ? owed_ - steps : middle;
        return steps;
    }

private:
    /// Starting half way keeps a 60 Hz display's jitter from giving frames of 0 and 2 steps.
    static constexpr double middle = 0.5;

    double owed_ = middle;
};

} // namespace kernelarium
