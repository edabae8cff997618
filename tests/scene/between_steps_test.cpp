#include "engine/platform/temporary_folder.hpp"
#include "engine/primitives/between_steps.hpp"
#include "engine/scene/step_clock.hpp"
#include "tests/support/test_scene.hpp"

#include <gmock/gmock.h>

namespace kernelarium::test {

namespace {

Image shown(TestScene& stand, int steps, float lag) {
    const FrameTarget target = stand.runner.offscreen(stand.size);
    stand.runner.frame(stand.scene, {.size = stand.size}, steps, target, lag);
    return read_pixels(target.output.framebuffer, stand.size);
}

} // namespace

TEST(StepClock, MovesThePictureEvenlyOnAFastScreenAndLeavesOtherScreensAlone) {
    for (const double rate : {30, 60, 120, 144}) {
        StepClock clock;
        double steps = 0;
        double earlier = 0;
        for (int frame = 0; frame < 200; ++frame) {
            steps += clock.steps_for(1 / rate);
            const double moved = steps - clock.lag() - std::exchange(earlier, steps - clock.lag());
            EXPECT_TRUE(frame < 100 || std::abs(moved - 60 / rate) < 1e-4) << rate;
            EXPECT_TRUE(rate > 60 || clock.lag() == 0) << rate;
        }
    }
}

TEST(BetweenSteps, MovesBackAllButTheRebornAndReturnsThemExactly) {
    using Points = std::vector<glm::vec4>;
    Device& device = gpu_context().device;
    const Points after{{4, 0, 0, 2}, {100, 0, 0, 2}};
    const auto places = device.upload(Points(2, {0, 0, 0, 1}));
    BetweenSteps between(device);
    between.note_start(places, 2, 0.5f);
    device.write(places, after);
    between.move_back(places, device.upload(Points(2, {2, 0, 0, 0})), 1, 0.5f);
    EXPECT_EQ(device.read(places), (Points{{3, 0, 0, 2}, {100, 0, 0, 2}}));
    between.restore(places);
    EXPECT_EQ(device.read(places), after);
}

TEST(FramesBetweenSteps, ShowMotionAndChangeNoResult) {
    const TemporaryFolder scratch;
    write_file(scratch / "clock.cl", "float3 pixel(Sketch s, Params p) { return 4 * s.time; }");
    for (const SceneRequest& request : std::vector<SceneRequest>{
             {.simulation = "particles"},
             {.simulation = "particles", .settings = settings({"renderer=sprites", "count=2000"})},
             {.preset = "galaxies"},
             {.preset = "dam-break"},
             {.simulation = "metaballs"},
             {.simulation = "terrain"},
             {.sketch = scratch / "clock.cl"}}) {
        SCOPED_TRACE(request.simulation + request.preset);
        TestScene plain(request);
        TestScene fast(request);
        plain.run(12);
        for (int step = 0; step < 12; ++step) {
            const Image early = shown(fast, 1, 0.9f);
            const Image late = shown(fast, 0, 0.2f);
            EXPECT_TRUE(step < 11 || share_changed(early, late) > 0);
        }
        EXPECT_EQ(fast.scene.simulation().view(), plain.scene.simulation().view());
        EXPECT_EQ(share_changed(fast.picture(), plain.picture()), 0);
    }
}

} // namespace kernelarium::test
