#pragma once

#include "engine/formats/volume/volume.hpp"
#include "engine/params/parameter.hpp"

namespace kernelarium::metaballs {

/// How a volume's finite values are spread.
struct Histogram {
    explicit Histogram(const Volume& volume);

    Interval range;             ///< From the lowest value to the highest. Never empty.
    std::vector<float> heights; ///< Of equal bins over the range, from 0 to 1, on a logarithmic scale.
};

/// The step between samples with which a few million of them stand for all.
size_t sampling_stride(const Volume& volume);
/// How many of those lie in each of up to 256 equal parts of a range.
std::vector<double> count_in_bins(const Volume& volume, Interval range);

} // namespace kernelarium::metaballs
