#include "engine/primitives/sort.hpp"

namespace kernelarium {

Sort::Sort(Device& device) : device_(device), scan_(device), program_(device, "common/sort.cl") {}

void Sort::operator()(const Buffer<uint32_t>& keys, size_t count, size_t key_limit) {
    device_.reserve(starts_, key_limit + 1);
    device_.reserve(runs_, count);
    device_.reserve(order_, count);
    const auto items = static_cast<uint32_t>(count);
    const Buffer<uint32_t>& arrivals = order_; // Free until the last pass.

    device_.fill(starts_, 0, 0, key_limit + 1);
    count_keys_(items, keys, items, starts_, arrivals);
    scan_(starts_, key_limit + 1);
    drop_into_runs_(items, keys, items, starts_, arrivals, runs_);
    order_runs_(items, keys, items, starts_, runs_, order_);
}

} // namespace kernelarium
