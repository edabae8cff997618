#pragma once

#include "engine/core/arithmetic.hpp"
#include "engine/gpu/compute/kernel.hpp"

namespace kernelarium {

/// How many items one work-item takes in FOR_EACH_OF_MINE, from kernels/common/runs.cl.
inline uint32_t run_length(const Device& device) {
    return device.is_gpu() ? 1 : 32;
}

inline Extent work_items_for(const Device& device, size_t count) {
    return Extent(divide_up(count, run_length(device))).covering(count);
}

} // namespace kernelarium
