#pragma once

#include "engine/formats/volume/volume.hpp"
#include "engine/params/parameter.hpp"

namespace kernelarium::metaballs {

/// How a volume's finite values are spread.
struct Histogram {
    explicit Histogram(const Volume& volume);

    Interval range;             ///< From the lowest value to the highest. Never empty.
    std::vector<float> heights; ///< Of equal bins over the range, from 0 to 1, on a logarithmic scale.
    double suggested_iso = 0;   ///< Parts the values into two groups that differ most, by Otsu's method.
};

} // namespace kernelarium::metaballs
