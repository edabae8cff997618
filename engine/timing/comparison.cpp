#include "engine/timing/comparison.hpp"

#include <algorithm>
#include <limits>
#include <span>

namespace kernelarium {

namespace {

constexpr size_t most_batches = 10;
constexpr size_t fewest_batches = 3;
constexpr double standard_errors = 3;
constexpr double least_noise_of_frame = 0.01;

double median(std::span<const double> series) {
    std::vector<double> values(series.begin(), series.end());
    const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

/// Neighbouring frames share their disturbances, so single frames would understate the error; long batches do not.
/// Their spread is judged by the median deviation, which a slow first frame does not inflate.
double standard_error(std::span<const double> series) {
    constexpr double deviations_per_median_deviation = 1.4826;
    const size_t batches = std::min(most_batches, series.size());
    if (batches < fewest_batches) {
        return std::numeric_limits<double>::infinity();
    }
    const double centre = median(series);
    std::vector<double> deviations;
    for (size_t batch = 0; batch < batches; ++batch) {
        const size_t first = series.size() * batch / batches;
        deviations.push_back(
            std::abs(median(series.subspan(first, series.size() * (batch + 1) / batches - first)) - centre));
    }
    return deviations_per_median_deviation * median(deviations) / std::sqrt(batches);
}

} // namespace

const char* Difference::verdict() const {
    if (std::isinf(noise_ms)) {
        return "too few frames";
    }
    if (!exceeds_noise()) {
        return "within noise";
    }
    return after_ms > before_ms ? "slower" : "faster";
}

std::vector<Difference> compare(const Timings& before, const Timings& after) {
    std::vector<Difference> differences;
    for (const auto& [simulation, earlier] : before) {
        if (!after.contains(simulation)) {
            continue;
        }
        const Series& later = after.at(simulation);
        for (size_t column = 0; column < timing_columns.size(); ++column) {
            const std::string_view name = timing_columns[column];
            if (!name.ends_with("_ms") || earlier[column].empty() || later[column].empty()) {
                continue;
            }
            const double error = std::hypot(standard_error(earlier[column]), standard_error(later[column]));
            differences.push_back({simulation, std::string(name.substr(0, name.find('_'))), median(earlier[column]),
                                   median(later[column]),
                                   std::max(standard_errors * error, least_noise_of_frame * median(earlier.front()))});
        }
    }
    return differences;
}

} // namespace kernelarium
