#include "tests/gpu/strict_driver.hpp"

#include "engine/gpu/compute/kernel.hpp"
#include "engine/scene/registry.hpp"
#include "tests/support/test_scene.hpp"

#include <gmock/gmock.h>

namespace kernelarium::test {

namespace {

using testing::Contains;
using testing::HasSubstr;

DeviceInfo with_sharing(DeviceInfo device, const std::string& more = "") {
    device.extensions += " cl_khr_gl_sharing " + more;
    return device;
}

class GlSharing : public testing::Test {
protected:
    GpuContext& plain = gpu_context();
    StrictDriver driver;
    GpuContext sharing{{with_sharing(plain.device.info())}, std::nullopt, built_in_kernels()};

    void expect_usual_pictures(GpuContext& shared) {
        for (const SimulationType& type : simulation_types()) {
            const auto play = [&](GpuContext& on) {
                TestScene stand({.simulation = type.name}, on);
                stand.run(3, 4);
                stand.size = {301, 177};
                stand.run(4);
                stand.scene.simulation().figures();
                return stand.picture();
            };
            const int acquires_before = StrictDriver::acquires();
            EXPECT_EQ(share_changed(play(shared), play(plain)), 0) << type.name;
            EXPECT_GT(StrictDriver::acquires(), acquires_before) << type.name;
        }
        EXPECT_THAT(StrictDriver::violations(), testing::IsEmpty());
    }
};

/// Only to make a draw call; what it draws does not matter.
void draw_something() {
    RenderTarget target;
    target.resize({4, 4}, {});
    target.bind();
    ScreenPass("common/picture.frag").draw();
}

} // namespace

TEST_F(GlSharing, IsWhatAutoTakesWhereItWorks) {
    EXPECT_EQ(sharing.interop.route(), RouteKind::gl_sharing);
}

TEST_F(GlSharing, EverySimulationKeepsTheRulesAndGivesTheUsualPicture) {
    for (const Order order : all_orders) {
        sharing.interop.set_order(order);
        expect_usual_pictures(sharing);
    }
    EXPECT_GT(StrictDriver::textures_shared(), 2) << "more than the check's";
}

TEST_F(GlSharing, LeavesTheWaitToADriverThatHasEvents) {
    StrictDriver::let_release_hold_gl();
    GpuContext with_events{{with_sharing(plain.device.info(), "cl_khr_gl_event")}, std::nullopt, built_in_kernels()};
    with_events.interop.set_order(Order::overlapped);
    EXPECT_EQ(with_events.interop.describe_wait(), "cl_khr_gl_event");
    expect_usual_pictures(with_events);
}

TEST_F(GlSharing, WaitsOnTheHostIfTheDriverOnlyListsEvents) {
    GpuContext with_events{{with_sharing(plain.device.info(), "cl_khr_gl_event")}, std::nullopt, built_in_kernels()};
    with_events.interop.set_order(Order::overlapped);
    EXPECT_EQ(with_events.interop.describe_wait(), "the host");
}

TEST_F(GlSharing, TheHostRunsOneFrameAheadAndNoMore) {
    sharing.interop.set_order(Order::overlapped);
    sharing.gl.is_software = false; // Or the profiler would wait for each pass, to time it.
    TestScene stand({.simulation = "life"}, sharing);
    stand.run(9);
    EXPECT_EQ(StrictDriver::gl_uses_in_flight(), 1) << "a frame binds one texture";
    stand.run(1);
    EXPECT_EQ(StrictDriver::gl_uses_in_flight(), 0);
}

TEST_F(GlSharing, SendsTexturesThroughBuffersIfTheDriverRefusesThem) {
    StrictDriver::refuse_textures();
    GpuContext buffers_only{{with_sharing(plain.device.info())}, std::nullopt, built_in_kernels()};
    EXPECT_EQ(buffers_only.interop.route(), RouteKind::gl_sharing);
    const auto picture = [](GpuContext& on) {
        TestScene stand({.simulation = "sketch"}, on);
        stand.run(1);
        return stand.picture();
    };
    EXPECT_EQ(share_changed(picture(buffers_only), picture(plain)), 0);
    EXPECT_THAT(StrictDriver::violations(), testing::IsEmpty());
}

TEST_F(GlSharing, ReplacingABufferInsideTheScopeAndSwitchingRoutesKeepTheRules) {
    SharedBuffer<uint32_t> buffer(sharing.interop, 10);
    {
        AcquireScope scope(sharing.interop);
        sharing.device.fill(scope.acquire(buffer), 1);
        buffer = {sharing.interop, 20};
        sharing.device.fill(scope.acquire(buffer), 2);
    }
    sharing.interop.switch_to(RouteKind::copy);
    sharing.interop.switch_to(RouteKind::gl_sharing);
    uint32_t last = 0;
    glGetNamedBufferSubData(buffer.gl(), 19 * sizeof(last), sizeof(last), &last);
    EXPECT_EQ(last, 2);
    EXPECT_THAT(StrictDriver::violations(), testing::IsEmpty());
}

TEST_F(GlSharing, TheStandInCatchesAKernelAfterTheRelease) {
    SharedBuffer<uint32_t> buffer(sharing.interop, 256);
    Kernel clear =
        program_from(sharing.device, "clear.cl", "kernel void clear(global uint* x) { x[get_global_id(0)] = 0; }")
            .kernel("clear");
    const Buffer<uint32_t> kept_too_long = AcquireScope(sharing.interop).acquire(buffer);
    EXPECT_ANY_THROW(clear(256, kept_too_long));
    EXPECT_THAT(StrictDriver::violations(), Contains(HasSubstr("outside acquire and release")));
}

TEST_F(GlSharing, TheStandInCatchesADrawInsideTheScope) {
    SharedBuffer<uint32_t> buffer(sharing.interop, 1);
    AcquireScope scope(sharing.interop);
    scope.acquire(buffer);
    draw_something();
    EXPECT_THAT(StrictDriver::violations(), Contains(HasSubstr("GL drew")));
}

TEST_F(GlSharing, TheStandInCatchesAnAcquireWithoutAWaitForGl) {
    const auto route = open_gl_sharing(sharing.device);
    Link link = route->link_buffer(16);
    const GlFence too_early = GlFence::place();
    VertexArray().indices(link.buffer);
    const GlFence never_awaited = GlFence::place();
    sharing.interop.wait_for(too_early);
    EXPECT_ANY_THROW(route->acquire(std::array{&link}));
    EXPECT_THAT(StrictDriver::violations(), Contains(HasSubstr("without a wait for GL")));
}

TEST_F(GlSharing, TheStandInCatchesADrawWithoutAWaitForTheRelease) {
    const auto route = open_gl_sharing(sharing.device);
    Link link = route->link_buffer(16);
    route->acquire(std::array{&link});
    route->release(std::array{&link});
    draw_something();
    sharing.device.finish();
    EXPECT_THAT(StrictDriver::violations(), Contains(HasSubstr("GL drew")));
}

} // namespace kernelarium::test
