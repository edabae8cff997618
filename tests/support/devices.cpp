#include "tests/support/devices.hpp"

#include "app/session/devices/suitability.hpp"
#include "app/window/window.hpp"

#include <algorithm>

namespace kernelarium::test {

namespace {

/// Lets go of everything before main() returns, while the drivers are still loaded.
struct Kept : testing::Environment {
    void TearDown() override {
        gpu.reset();
        context.reset();
        devices.clear();
    }

    std::map<Layout, Device> devices;
    std::shared_ptr<void> context;
    std::optional<GpuContext> gpu;
};

Kept& kept = *static_cast<Kept*>(testing::AddGlobalTestEnvironment(new Kept));

/// As the app would choose, but with no probe: a crash should fail the tests.
DeviceInfo best_device() {
    auto devices = list_devices();
    std::erase_if(devices, [](const DeviceInfo& device) { return device.shortcoming().has_value(); });
    return std::ranges::max(devices, {}, [](const DeviceInfo& device) { return rank_of({device}, {}); });
}

} // namespace

void OnBothLayouts::SetUp() {
    if (!has_layout(GetParam())) {
        GTEST_SKIP() << "llvmpipe takes minutes to compile the CPU's layout, and is never given it";
    }
}

bool has_layout(Layout layout) {
    return layout == Layout::gpu || !best_device().name.starts_with("llvmpipe");
}

bool is_on_gpu() {
    return gpu_context().device.info().kind != DeviceKind::cpu && !gpu_context().gl.is_software;
}

Device& device(Layout layout) {
    if (!kept.devices.contains(layout)) {
        DeviceInfo info = best_device();
        info.is_gpu = layout == Layout::gpu || !has_layout(layout);
        kept.devices.try_emplace(layout, info, built_in_kernels());
    }
    return kept.devices.at(layout);
}

std::string name_layout(const testing::TestParamInfo<Layout>& info) {
    return info.param == Layout::gpu ? "gpu" : "cpu";
}

GpuContext& gpu_context() {
    if (!kept.gpu) {
        // NVIDIA's driver has gl-sharing only in a window.
        kept.context = std::getenv("KERNELARIUM_TEST_IN_WINDOW") != nullptr ? open_hidden_context()
                                                                            : std::make_shared<HeadlessContext>();
        kept.gpu.emplace(CheckedDevice{best_device()}, std::nullopt, built_in_kernels());
    }
    return *kept.gpu;
}

} // namespace kernelarium::test
