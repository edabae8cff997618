#pragma once

#include <cstdint>
#include <map>

namespace kernelarium {

/// The statistics of a series of durations, in memory that does not grow with its length.
/// Values within 0.1% of each other share a bin, so a percentile is right to 0.1%; the mean is exact.
class Distribution {
public:
    void add(double value);

    int64_t count() const { return count_; }
    /// These give 0 for an empty series.
    double mean() const { return count_ > 0 ? sum_ / count_ : 0; }
    double median() const { return percentile(50); }
    /// By nearest rank: the smallest value that at least `percent` of the series does not exceed.
    double percentile(double percent) const;
    double mean_of_largest(int64_t how_many) const;

private:
    struct Bin {
        int64_t count = 0;
        double sum = 0;
    };

    std::map<uint32_t, Bin> bins_;
    int64_t count_ = 0;
    double sum_ = 0;
};

} // namespace kernelarium
