#include "engine/sims/metaballs/starting_iso.hpp"

#include "engine/sims/metaballs/histogram.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kernelarium::metaballs {

namespace {

constexpr double largest_label = 65535;
constexpr double below_any_air = -1100; // In Hounsfield units. Scanners pad with -2000, -2048 or -3024.
constexpr double least_filler = 9999;

/// Calls `visit(value, next value along x)` for a fair share of the samples.
void for_sampled_pairs(const Volume& volume, const auto& visit) {
    volume.visit([&, stride = sampling_stride(volume)](auto samples) {
        for (size_t i = 0; i + 1 < samples.size(); i += stride) {
            visit(static_cast<double>(samples[i]), static_cast<double>(samples[i + 1]));
        }
    });
}

/// Labels are whole numbers on a background of 0. They lie in patches, and unlike the levels of a smooth field, not
/// only the lowest borders on the background.
std::optional<double> lowest_label(const Volume& volume, Interval range) {
    if (range.low != 0 || range.high > largest_label) {
        return std::nullopt;
    }
    struct Uses {
        size_t count = 0;
        size_t repeated = 0;
        bool borders_background = false;
    };
    std::vector<Uses> values(static_cast<size_t>(range.high) + 1);
    bool are_whole = true;
    for_sampled_pairs(volume, [&](double value, double next) {
        are_whole &= value >= 0 && value <= range.high && value == std::floor(value);
        if (are_whole && value > 0) {
            Uses& uses = values[static_cast<size_t>(value)];
            uses = {uses.count + 1, uses.repeated + (next == value ? 1 : 0), uses.borders_background || next == 0};
        }
    });
    const auto is_used = [](const Uses& uses) { return uses.count > 0; };
    const auto is_patchy = [](const Uses& uses) { return 3 * uses.repeated > uses.count; };
    const bool are_labels = are_whole && std::ranges::count(values, true, &Uses::borders_background) > 1 &&
                            10 * std::ranges::count_if(values, is_patchy) >= 8 * std::ranges::count_if(values, is_used);
    return are_labels ? std::optional<double>(std::ranges::find_if(values, is_used) - values.begin()) : std::nullopt;
}

/// Padding is one value, well apart from all the others, that no measurement would give.
Interval without_padding(const Volume& volume, Interval range) {
    Interval others{range.high, range.low}; // The second lowest value, and the second highest.
    for_sampled_pairs(volume, [&](double value, double /*next*/) {
        others = {value > range.low ? std::min(others.low, value) : others.low,
                  value < range.high ? std::max(others.high, value) : others.high};
    });
    if (range.low < below_any_air && others.low < range.high &&
        others.low - range.low > (range.high - others.low) / 10) {
        range.low = others.low;
    }
    if (range.high >= least_filler && others.high > range.low &&
        range.high - others.high > 100 * (others.high - range.low)) {
        range.high = others.high;
    }
    return range;
}

/// Otsu's method: the boundary between bins that gives the most variance between the two sides; of equal ones, the
/// middle.
double best_split(const std::vector<double>& counts) {
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    double total_moment = 0;
    for (size_t bin = 0; bin < counts.size(); ++bin) {
        total_moment += counts[bin] * static_cast<double>(bin);
    }
    double below = 0;
    double moment = 0;
    double best = 0;
    size_t first_best = 1;
    size_t last_best = counts.size() - 1;
    for (size_t split = 1; split < counts.size(); ++split) {
        below += counts[split - 1];
        moment += counts[split - 1] * static_cast<double>(split - 1);
        if (below > 0 && below < total) {
            const double gap = (total_moment - moment) / (total - below) - moment / below;
            const double variance = below * (total - below) * gap * gap;
            first_best = variance > best ? split : first_best;
            last_best = variance >= best ? split : last_best;
            best = std::max(best, variance);
        }
    }
    return static_cast<double>(first_best + last_best) / 2;
}

} // namespace

double starting_iso(const Volume& volume, Interval range) {
    if (const auto label = lowest_label(volume, range)) {
        return std::ceil(*label / 2) - 0.5;
    }
    range = without_padding(volume, range);
    const std::vector<double> counts = count_in_bins(volume, range);
    const double split = range.low + (range.high - range.low) * best_split(counts) / static_cast<double>(counts.size());
    return volume.type != SampleType::float32 ? std::floor(split) + 0.5 : split;
}

} // namespace kernelarium::metaballs
