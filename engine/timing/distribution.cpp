#include "engine/timing/distribution.hpp"

#include <algorithm>
#include <bit>

namespace kernelarium {

void Distribution::add(double value) {
    // The bits of positive floats sort as the floats do. Dropping 13 of them keeps 10 of the mantissa.
    Bin& bin = bins_[std::bit_cast<uint32_t>(std::max(0.0f, static_cast<float>(value))) >> 13];
    ++bin.count;
    bin.sum += value;
    ++count_;
    sum_ += value;
}

double Distribution::percentile(double percent) const {
    int64_t seen = 0;
    for (const auto& [key, bin] : bins_) {
        seen += bin.count;
        if (seen * 100.0 >= percent * count_) {
            return bin.sum / bin.count;
        }
    }
    return 0;
}

double Distribution::mean_of_largest(int64_t how_many) const {
    double sum = 0;
    int64_t taken = 0;
    for (auto bin = bins_.rbegin(); bin != bins_.rend() && taken < how_many; ++bin) {
        const int64_t from_bin = std::min(bin->second.count, how_many - taken);
        sum += bin->second.sum / bin->second.count * from_bin;
        taken += from_bin;
    }
    return taken > 0 ? sum / taken : 0;
}

} // namespace kernelarium
