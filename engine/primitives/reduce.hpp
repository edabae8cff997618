#pragma once

#include "engine/primitives/spans.hpp"

#include <numeric>

namespace kernelarium {

/// Sums an OpenCL C expression in `x` over an array, and waits for the answer. Total is float or uint64_t.
///
///     Reduce<uint64_t> count_bits(device, "uint", "popcount(x)");
template <typename Total>
class Reduce {
public:
    Reduce(Device& device, const std::string& element_type, const std::string& term)
        : device_(device), totals_(device.allocate<Total>(Spans::most)),
          reduce_spans_(Program(device, "common/reduce.cl",
                                Spans::prelude(device) + "typedef " + element_type + " Element;\ntypedef " +
                                    (is_float ? "float" : "ulong") + " Total;\n#define TERM(x) (" + term + ")\n")
                            .kernel("reduce_spans", Spans::group_size(device))) {}

    /// Over the first `count` elements. Floats are finished in double precision.
    template <typename Element>
    auto operator()(const Buffer<Element>& values, size_t count) {
        const Spans spans(device_, count);
        reduce_spans_(spans.work_items, values, uint64_t{count}, spans.length, totals_);
        const auto totals = device_.read(totals_, 0, spans.count);
        return std::accumulate(totals.begin(), totals.end(), std::conditional_t<is_float, double, uint64_t>{});
    }

private:
    static constexpr bool is_float = std::is_same_v<Total, float>;

    Device& device_;
    Buffer<Total> totals_;
    Kernel reduce_spans_;
};

} // namespace kernelarium
