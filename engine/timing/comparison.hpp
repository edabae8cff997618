#pragma once

#include "engine/timing/timings_csv.hpp"

#include <cmath>

namespace kernelarium {

/// How one stage of one simulation changed between two runs. docs/timings.md defines the noise.
struct Difference {
    std::string simulation;
    std::string stage; ///< "frame", "compute" and so on.
    double before_ms;  ///< Medians.
    double after_ms;
    double noise_ms; ///< Infinite if a run is too short to tell.

    double percent() const { return after_ms == before_ms ? 0 : (after_ms / before_ms - 1) * 100; }
    bool exceeds_noise() const { return std::abs(after_ms - before_ms) > noise_ms; }
    bool is_regression(double above_percent) const { return exceeds_noise() && percent() > above_percent; }
    /// "slower", "faster", "within noise" or "too few frames"
    const char* verdict() const;
};

/// A row for each simulation and stage that both runs measured.
std::vector<Difference> compare(const Timings& before, const Timings& after);

} // namespace kernelarium
