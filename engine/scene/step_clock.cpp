#include "engine/scene/step_clock.hpp"

#include <cmath>

namespace kernelarium {

namespace {

constexpr double most_seconds_of_steps = 2 * step_seconds;
constexpr int frames_remembered = 240;

} // namespace

int StepClock::steps_for(double seconds) {
    if (has_just_stepped_) { // A frame between steps will cost nearly as much, however little an idle one does.
        stepping_frame_seconds_ = std::lerp(stepping_frame_seconds_, seconds, 0.1);
        outruns_steps_ = stepping_frame_seconds_ < (outruns_steps_ ? 0.95 : 0.85) * step_seconds;
    }
    owed_ += seconds / step_seconds;
    const int steps = static_cast<int>(std::min<double>(owed_, affordable_steps()));
    owed_ = owed_ - steps < 1 ? owed_ - steps : middle;
    has_just_stepped_ = steps > 0;
    return steps;
}

void StepClock::note_frame(int steps, double compute_seconds) {
    if (steps == 0) {
        return;
    }
    latest_seconds_per_step_ = compute_seconds / steps;
    if (steps > 1) {
        several_seconds_ = compute_seconds;
        several_steps_ = steps;
        frames_since_several_ = 0;
    } else {
        single_seconds_ = compute_seconds;
        several_steps_ = ++frames_since_several_ < frames_remembered ? several_steps_ : 0;
    }
}

// A step that takes longer than it simulates can never catch up, and more of them would only slow the frames. But
// some kernels, such as meshing, run once however many steps there are, so what counts is the cost of one step more.
int StepClock::affordable_steps() const {
    const auto fitting = [](double seconds_per_step) {
        return static_cast<int>(
            std::clamp<double>(most_seconds_of_steps / std::max(seconds_per_step, 1e-9), 1, most_steps));
    };
    const int at_least = fitting(latest_seconds_per_step_);
    if (several_steps_ == 0) {
        return std::max(at_least, 2); // To find out.
    }
    return std::max(at_least, fitting((several_seconds_ - single_seconds_) / (several_steps_ - 1)));
}

} // namespace kernelarium
