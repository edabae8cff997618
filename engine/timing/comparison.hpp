#pragma once

#include "engine/timing/run.hpp"

#include <cmath>

namespace kernelarium {

/// How one time of one simulation changed between two runs. docs/timings.md defines the noise.
struct Difference {
    std::string simulation;
    std::string name; ///< "frame", "tail", a stage, or "kernel:" and a kernel's name.
    double before_ms;
    double after_ms;
    double change_ms;
    double noise_ms;      ///< Infinite if a run is too short to tell.
    bool can_fail = true; ///< Not the wait for the display, nor a kernel, whose stage is judged instead.

    double percent() const { return change_ms == 0 ? 0 : change_ms / before_ms * 100; }
    bool exceeds_noise() const { return std::abs(change_ms) > noise_ms; }
    bool is_regression(double above_percent) const { return can_fail && exceeds_noise() && percent() > above_percent; }
    /// "slower", "faster", "within noise" or "too few frames"
    const char* verdict() const;
};

struct Comparison {
    Comparison() = default;
    Comparison(const Run& before, const Run& after);

    std::vector<Difference> differences; ///< For each simulation and time that both runs measured.
    std::vector<std::string> notes;      ///< What else differs.
};

} // namespace kernelarium
