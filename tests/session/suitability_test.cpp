#include "app/session/devices/suitability.hpp"

#include <gmock/gmock.h>

namespace kernelarium::test {

namespace {

using testing::HasSubstr;

CheckedDevice gpu(const char* name, cl_uint vendor, DeviceKind kind, DeviceSpeed speed, size_t gigabytes) {
    return {{.name = name,
             .vendor_id = vendor,
             .kind = kind,
             .is_gpu = true,
             .memory_bytes = gigabytes << 30,
             .speed = speed}};
}

CheckedDevice geforce(DeviceSpeed speed, size_t gigabytes) {
    return gpu("NVIDIA GeForce", 0x10de, DeviceKind::discrete_gpu, speed, gigabytes);
}

const CheckedDevice iris = gpu("Intel(R) Iris(R) Xe Graphics", 0x8086, DeviceKind::integrated_gpu, {50e9, 2e12}, 15);
const CheckedDevice processor{{.name = "A CPU", .memory_bytes = size_t{64} << 30}};
const GlInfo on_intel{.renderer = "Mesa Intel(R) Xe Graphics (TGL GT2)", .vendor = "Intel"};
const GlInfo on_nvidia{.renderer = "NVIDIA GeForce/PCIe/SSE2", .vendor = "NVIDIA Corporation"};
const GlInfo in_software{.renderer = "llvmpipe", .is_software = true};

} // namespace

TEST(Suitability, TheTierFollowsTheWeakestOfBandwidthArithmeticAndMemory) {
    EXPECT_EQ(tier_of(iris, on_intel), Tier::small);
    EXPECT_EQ(tier_of(geforce({330e9, 12e12}, 12), on_nvidia), Tier::medium);
    EXPECT_EQ(tier_of(geforce({2.98e12, 65e12}, 80), on_nvidia), Tier::large);
    EXPECT_EQ(tier_of(geforce({330e9, 65e12}, 80), on_nvidia), Tier::medium);
    EXPECT_EQ(tier_of(geforce({2.98e12, 2e12}, 80), on_nvidia), Tier::small);
    EXPECT_EQ(tier_of(geforce({2.98e12, 65e12}, 2), on_nvidia), Tier::small);
    EXPECT_EQ(tier_of(geforce({25e9, 0.4e12}, 8), on_nvidia), Tier::cpu);
}

TEST(Suitability, TheTierIsNoMoreThanWhatDrawsCanTake) {
    const CheckedDevice strong = geforce({1e12, 50e12}, 16);
    EXPECT_EQ(tier_of(strong, in_software), Tier::cpu);
    EXPECT_EQ(tier_of(strong, on_intel), Tier::small);
    EXPECT_EQ(tier_of(processor, on_nvidia), Tier::cpu);
}

TEST(Suitability, TheGpuThatDrawsComesFirstAndACpuLast) {
    const CheckedDevice strong = geforce({1e12, 50e12}, 16);
    EXPECT_GT(rank_of(iris, on_intel), rank_of(strong, on_intel));
    EXPECT_GT(rank_of(strong, on_nvidia), rank_of(iris, on_nvidia));
    EXPECT_GT(rank_of(strong, in_software), rank_of(iris, in_software));
    EXPECT_GT(rank_of(iris, in_software), rank_of(processor, in_software));
}

TEST(Suitability, AHybridLaptopIsToldOfPrimeOnlyWhileItsWeakGpuDraws) {
    const std::vector laptop{iris, geforce({330e9, 12e12}, 6)};
    EXPECT_THAT(advise_on_hybrid(laptop, on_intel), HasSubstr("__NV_PRIME_RENDER_OFFLOAD=1"));
    EXPECT_EQ(advise_on_hybrid(laptop, on_nvidia), "");
    EXPECT_EQ(advise_on_hybrid({iris, processor}, on_intel), "");

    const std::vector all_amd{gpu("AMD Radeon 680M", 0x1002, DeviceKind::integrated_gpu, {}, 8),
                              gpu("AMD Radeon RX 6700S", 0x1002, DeviceKind::discrete_gpu, {}, 8)};
    EXPECT_THAT(advise_on_hybrid(all_amd, {.renderer = "AMD Radeon 680M (radeonsi)"}), HasSubstr("DRI_PRIME=1"));
    EXPECT_EQ(advise_on_hybrid(all_amd, {.renderer = "AMD Radeon RX 6700S (radeonsi)"}), "");
}

} // namespace kernelarium::test
