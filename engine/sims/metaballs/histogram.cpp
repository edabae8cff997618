#include "engine/sims/metaballs/histogram.hpp"

#include "engine/core/progress.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kernelarium::metaballs {

namespace {

constexpr size_t most_bins = 256;
constexpr size_t enough_samples = 1 << 22;
constexpr double largest_iso = 3.39e38; // The very largest floats mark missing samples.

template <typename Sample>
Interval finite_range(std::span<const Sample> samples) {
    Sample low = std::numeric_limits<Sample>::max();
    Sample high = std::numeric_limits<Sample>::lowest();
    for (size_t first = 0; first < samples.size(); first += enough_samples) {
        checkpoint("Finding the range", static_cast<double>(first) / static_cast<double>(samples.size()));
        for (const Sample sample : samples.subspan(first, std::min(enough_samples, samples.size() - first))) {
            if (std::is_integral_v<Sample> || std::abs(static_cast<double>(sample)) <= largest_iso) {
                low = std::min(low, sample);
                high = std::max(high, sample);
            }
        }
    }
    if (low >= high) { // One value, or none.
        const double only = low == high ? static_cast<double>(low) : 0;
        return {only, only + std::max(1.0, std::abs(only) / 1024)};
    }
    return {static_cast<double>(low), static_cast<double>(high)};
}

} // namespace

size_t sampling_stride(const Volume& volume) {
    size_t stride = 1 + volume.count() / enough_samples;
    while (std::gcd(stride, static_cast<size_t>(volume.size.x)) > 1) { // Or it would visit only some columns.
        ++stride;
    }
    return stride;
}

std::vector<double> count_in_bins(const Volume& volume, Interval range) {
    const bool is_whole = volume.type != SampleType::float32;
    const double extent = range.high - range.low;
    std::vector<double> counts(is_whole ? std::min(most_bins, static_cast<size_t>(extent) + 1) : most_bins);
    const auto bins = static_cast<double>(counts.size());
    volume.visit([&, stride = sampling_stride(volume)](auto samples) {
        for (size_t i = 0; i < samples.size(); i += stride) {
            if (const double share = (samples[i] - range.low) / extent; share >= 0 && share <= 1) {
                ++counts[static_cast<size_t>(std::min(share * bins, bins - 1))];
            }
        }
    });
    return counts;
}

Histogram::Histogram(const Volume& volume) : range(volume.visit([](auto samples) { return finite_range(samples); })) {
    const std::vector<double> counts = count_in_bins(volume, range);
    const double tallest = std::log1p(std::max(std::ranges::max(counts), 1.0));
    for (const double count : counts) {
        heights.push_back(static_cast<float>(std::log1p(count) / tallest));
    }
}

} // namespace kernelarium::metaballs
