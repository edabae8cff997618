#include "tests/support/devices.hpp"

#include <algorithm>

namespace kernelarium::test {

namespace {

/// Lets go of everything before main() returns, while the drivers are still loaded.
struct Kept : testing::Environment {
    void TearDown() override {
        machine.reset();
        context.reset();
        devices.clear();
    }

    std::map<Layout, Device> devices;
    std::optional<HeadlessContext> context;
    std::optional<Machine> machine;
};

Kept& kept = *static_cast<Kept*>(testing::AddGlobalTestEnvironment(new Kept));

} // namespace

Device& device(Layout layout) {
    if (!kept.devices.contains(layout)) {
        DeviceInfo info = std::ranges::max(list_devices(), {}, &DeviceInfo::is_gpu);
        info.is_gpu = layout == Layout::gpu;
        kept.devices.try_emplace(layout, info);
    }
    return kept.devices.at(layout);
}

std::string name_layout(const testing::TestParamInfo<Layout>& info) {
    return info.param == Layout::gpu ? "gpu" : "cpu";
}

Machine& machine() {
    if (!kept.machine) {
        kept.context.emplace();
        kept.machine.emplace(choose_device(""), std::nullopt);
    }
    return *kept.machine;
}

} // namespace kernelarium::test
