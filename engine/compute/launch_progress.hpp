#pragma once

#include "engine/compute/device.hpp"
#include "engine/core/progress.hpp"

namespace kernelarium {

/// Call it before each launch of work that is split. It waits only between launches, so work that takes one never does.
inline void report_launches(Device& device, std::string_view activity, size_t done, size_t all) {
    if (done > 0) {
        device.finish();
        checkpoint(activity, static_cast<double>(done) / static_cast<double>(all));
    }
}

} // namespace kernelarium
