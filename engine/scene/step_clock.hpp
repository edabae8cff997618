#pragma once

#include "engine/scene/simulation.hpp"

namespace kernelarium {

/// Turns real time into fixed steps, so that motion is the same at any frame rate.
class StepClock {
public:
    static constexpr int most_steps = 4;

    /// How many steps a frame should take. Time that would need more than it can afford is dropped.
    int steps_for(double seconds);
    /// Frame::lag for that frame. It is 0 unless frames are clearly more frequent than steps.
    float lag() const { return outruns_steps_ ? static_cast<float>(1 - owed_) : 0; }
    /// Learns what a step costs from a frame's time in kernels.
    void note_frame(int steps, double compute_seconds);

private:
    /// Starting half way keeps a 60 Hz display's jitter from giving frames of 0 and 2 steps.
    static constexpr double middle = 0.5;

    int affordable_steps() const;

    double owed_ = middle;
    bool has_just_stepped_ = false;
    double stepping_frame_seconds_ = step_seconds; ///< A running mean.
    bool outruns_steps_ = false;
    double single_seconds_ = 0; ///< The latest frame of one step.
    double several_seconds_ = 0;
    int several_steps_ = 0; ///< In the latest frame of more, or 0 once that is too old to go by.
    int frames_since_several_ = 0;
    double latest_seconds_per_step_ = 0;
};

} // namespace kernelarium
