#pragma once

#include <span>
#include <vector>

namespace kernelarium {

/// A time that was measured after some number of steps.
struct TimeAtStep {
    double step;
    double ms;
};

/// How a time differs between two runs, where like steps are set against each other.
struct PairedChange {
    using Statistic = double (*)(std::vector<double>);

    /// Cuts the steps that both runs have into stretches, and compares `statistic` in each.
    PairedChange(std::span<const TimeAtStep> before, std::span<const TimeAtStep> after, Statistic statistic);

    double before_ms = 0;
    double after_ms = 0;
    double change_ms = 0;  ///< That of the typical stretch, scaled to `before_ms`.
    double relative_noise; ///< Infinite if there are too few frames to tell.
};

/// These give 0 for no values.
double median_of(std::vector<double> values);
double mean_of_slowest_tenth(std::vector<double> values);

} // namespace kernelarium
