#include "engine/gpu/compute/launch_splitter.hpp"
#include "tests/support/devices.hpp"

#include <algorithm>
#include <thread>

namespace kernelarium::test {

namespace {

/// The launches of two calls, which must each cover the items once and in order.
std::vector<size_t> launches_for(size_t items, std::chrono::microseconds for_item) {
    LaunchSplitter split(device(Layout::gpu), 64);
    std::vector<size_t> counts;
    for (int call = 0; call < 2; ++call) {
        size_t done = 0;
        split(items, 1, [&](size_t first, size_t count) {
            EXPECT_EQ(first, done);
            done += count;
            counts.push_back(count);
            std::this_thread::sleep_for(count * for_item);
        });
        EXPECT_EQ(done, items);
    }
    return counts;
}

} // namespace

TEST(LaunchSplitter, StartsSmallAndNeverPassesItsLimit) {
    const auto counts = launches_for(1000, {});
    EXPECT_EQ(counts.front(), 1);
    EXPECT_EQ(std::ranges::max(counts), 64);
}

TEST(LaunchSplitter, KeepsLaunchesOfSlowWorkSmall) {
    EXPECT_LE(std::ranges::max(launches_for(12, std::chrono::milliseconds(20))), 2);
}

TEST(LaunchSplitter, GivesASlowGpuALowerLimit) {
    EXPECT_EQ(launch_scale({.speed = {.operations_per_second = 65e12}}), 1);
    EXPECT_EQ(launch_scale({.speed = {.operations_per_second = 2e12}}), 0.25);
}

} // namespace kernelarium::test
