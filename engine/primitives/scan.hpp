#pragma once

#include "engine/gpu/compute/kernel.hpp"

namespace kernelarium {

/// Exclusive prefix sum: turns "how many does each write" into "where does each start".
class Scan {
public:
    explicit Scan(Device& device);

    /// Replaces each of the first `count` values by the sum of those before it.
    void operator()(const Buffer<uint32_t>& values, size_t count);

    /// One number: the sum of all the values in the last scan.
    const Buffer<uint32_t>& total() const { return total_; }

private:
    Device& device_;
    Program program_;
    Kernel sum_spans_;
    Kernel scan_spans_;
    Buffer<uint32_t> sums_;
    Buffer<uint32_t> total_;
};

} // namespace kernelarium
