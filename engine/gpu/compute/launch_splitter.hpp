#pragma once

#include "engine/gpu/compute/device.hpp"

namespace kernelarium {

/// The share of an H100's longest launch that this device may be given. A desktop resets a GPU that does not answer.
double launch_scale(const DeviceInfo& device);

/// Cuts one kernel's work into launches of some tens of milliseconds, by timing them.
class LaunchSplitter {
public:
    /// `most_work` takes an H100 about 30 ms at worst, in any unit. With an `activity`, it passes checkpoints.
    LaunchSplitter(Device& device, double most_work, std::string activity = "");

    /// Calls `launch(first, count)` until all the items are covered. Work that takes one launch seldom waits for it.
    void operator()(size_t items, double work_per_item, const std::function<void(size_t, size_t)>& launch);

private:
    Device* device_;
    std::string activity_;
    double most_work_;
    double work_; ///< For the next launch.
    double timed_at_ = 0;
};

} // namespace kernelarium
