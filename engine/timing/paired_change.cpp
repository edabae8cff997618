#include "engine/timing/paired_change.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kernelarium {

namespace {

constexpr size_t most_stretches = 12;
constexpr size_t fewest_stretches = 3;
constexpr double least_ms = 1e-5; // Below any timer's resolution. It gives a time of 0 a logarithm.

double mean_of(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / values.size();
}

std::vector<double> times_between(std::span<const TimeAtStep> run, double after_step, double last_step) {
    std::vector<double> times;
    std::ranges::transform(std::ranges::upper_bound(run, after_step, {}, &TimeAtStep::step),
                           std::ranges::upper_bound(run, last_step, {}, &TimeAtStep::step), std::back_inserter(times),
                           &TimeAtStep::ms);
    return times;
}

/// The mean without the highest and lowest fifth, and how far chance moves it: Yuen's standard error, times about what
/// Student's t exceeds once in 250.
std::pair<double, double> trimmed_mean_and_margin(std::vector<double> values) {
    std::ranges::sort(values);
    const size_t trimmed = values.size() / 5;
    const auto kept = std::span(values).subspan(trimmed, values.size() - 2 * trimmed);
    for (double& value : values) {
        value = std::clamp(value, kept.front(), kept.back());
    }
    const double centre = mean_of(values);
    const double squares = std::accumulate(values.begin(), values.end(), 0.0,
                                           [&](double sum, double value) { return sum + std::pow(value - centre, 2); });
    const double freedom = kept.size() - 1;
    return {mean_of(kept), (2.7 + 7 / freedom) * std::sqrt(squares / (kept.size() * freedom))};
}

} // namespace

double median_of(std::vector<double> values) {
    if (values.empty()) {
        return 0;
    }
    const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

double mean_of_slowest_tenth(std::vector<double> values) {
    std::ranges::sort(values);
    return values.empty() ? 0 : mean_of(std::span(values).last((values.size() + 9) / 10));
}

// Neighbouring frames share their disturbances, so single frames would understate the noise. Long stretches do not.
PairedChange::PairedChange(std::span<const TimeAtStep> before, std::span<const TimeAtStep> after, Statistic statistic)
    : relative_noise(INFINITY) {
    const double steps = std::min(before.back().step, after.back().step);
    const size_t stretches = std::min({most_stretches, before.size(), after.size()});
    before_ms = statistic(times_between(before, 0, steps));
    after_ms = statistic(times_between(after, 0, steps));
    change_ms = after_ms - before_ms;

    std::vector<double> log_ratios;
    for (size_t stretch = 0; stretch < stretches; ++stretch) {
        const double from = steps * stretch / stretches;
        const double to = steps * (stretch + 1) / stretches;
        const std::vector<double> earlier = times_between(before, from, to);
        const std::vector<double> later = times_between(after, from, to);
        if (!earlier.empty() && !later.empty()) {
            log_ratios.push_back(std::log((statistic(later) + least_ms) / (statistic(earlier) + least_ms)));
        }
    }
    if (log_ratios.size() >= fewest_stretches) {
        const auto [log_ratio, margin] = trimmed_mean_and_margin(log_ratios);
        change_ms = (before_ms + least_ms) * std::expm1(log_ratio);
        // As a share of the earlier time, on the side that the change is on.
        relative_noise = std::abs(std::expm1(std::copysign(margin, log_ratio)));
    }
}

} // namespace kernelarium
