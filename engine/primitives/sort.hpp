#pragma once

#include "engine/primitives/scan.hpp"

namespace kernelarium {

/// Stable counting sort by small keys, for binning things into the cells of a grid.
/// Each item takes time in proportion to the number that share its key.
class Sort {
public:
    explicit Sort(Device& device);

    /// Sorts the first `count` keys, each of which is below `key_limit`.
    void operator()(const Buffer<uint32_t>& keys, size_t count, size_t key_limit);

    /// The items' indices, in order of key.
    const Buffer<uint32_t>& order() const { return order_; }
    /// The items with key k are order()[starts()[k]] up to order()[starts()[k + 1]].
    const Buffer<uint32_t>& starts() const { return starts_; }

private:
    Device& device_;
    Scan scan_;
    Program program_;
    Kernel count_keys_ = program_.kernel("count_keys");
    Kernel drop_into_runs_ = program_.kernel("drop_into_runs");
    Kernel order_runs_ = program_.kernel("order_runs");
    Buffer<uint32_t> starts_;
    Buffer<uint32_t> runs_;
    Buffer<uint32_t> order_;
};

} // namespace kernelarium
