#include "engine/gpu/compute/launch_splitter.hpp"

#include "engine/core/clock.hpp"
#include "engine/core/progress.hpp"

#include <algorithm>

namespace kernelarium {

namespace {

constexpr double wanted_seconds = 0.05;
constexpr double seconds_between_timings = 0.25;
constexpr double least_share = 1.0 / 64; // A smaller launch would leave most of the device idle, and end no sooner.
constexpr double most_growth = 4;        // The next items may be costlier than the last.
constexpr double operations_for_full_scale = 8e12;

} // namespace

double launch_scale(const DeviceInfo& device) {
    const double operations = device.speed.operations_per_second;
    return operations > 0 ? std::clamp(operations / operations_for_full_scale, 1.0 / 16, 1.0) : 1;
}

LaunchSplitter::LaunchSplitter(Device& device, double most_work, std::string activity)
    : device_(&device), activity_(std::move(activity)), most_work_(most_work * launch_scale(device.info())),
      work_(most_work_ * least_share) {}

void LaunchSplitter::operator()(size_t items, double work_per_item, const std::function<void(size_t, size_t)>& launch) {
    for (size_t first = 0, count = 0; first < items; first += count) {
        if (first > 0 && !activity_.empty()) {
            checkpoint(activity_, static_cast<double>(first) / static_cast<double>(items));
        }
        count = static_cast<size_t>(std::clamp<double>(work_ / work_per_item, 1, items - first));
        const bool is_timed = (count < items && (work_ < most_work_ || !activity_.empty())) ||
                              now() - timed_at_ > seconds_between_timings;
        if (!is_timed) {
            launch(first, count);
            continue;
        }
        device_->finish();
        const double start = now();
        launch(first, count);
        device_->finish();
        timed_at_ = now();
        const double affordable = static_cast<double>(count) * work_per_item * wanted_seconds / (timed_at_ - start);
        work_ = std::clamp(std::min(affordable, most_growth * work_), most_work_ * least_share, most_work_);
    }
}

} // namespace kernelarium
