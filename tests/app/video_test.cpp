#include "engine/formats/image/image_file.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "tests/support/command.hpp"

#include <gtest/gtest.h>

namespace kernelarium::test {

TEST(CommandLine, AVideoHasAFrameForEachStepAndEndsLikeTheScreenshot) {
    if (!is_installed("ffmpeg")) {
        GTEST_SKIP() << "this needs ffmpeg";
    }
    const TemporaryFolder scratch;
    write_file(scratch / "ramp.cl",
               "float3 pixel(Sketch s, Params p) { return (float3)(s.position.y + 1, s.time * 8, 0) / 2; }");
    const CommandResult result =
        run_command({app_path(), scratch / "ramp.cl", "--headless", "--frames", "10", "--size", "64x64", "--video",
                     scratch / "a.mp4", "--screenshot", scratch / "a.png"});
    ASSERT_EQ(result.status, 0) << result.errors;
    run_command({"ffmpeg", "-i", scratch / "a.mp4", scratch / "%d.png"});
    EXPECT_FALSE(std::filesystem::exists(scratch / "11.png"));
    const Image last = read_image(scratch / "10.png");
    const Image screenshot = read_image(scratch / "a.png");
    for (const int y : {8, 56}) {
        EXPECT_NEAR(last.at(30, y).r, screenshot.at(30, y).r, 6);
        EXPECT_NEAR(last.at(30, y).g, screenshot.at(30, y).g, 6);
    }
}

} // namespace kernelarium::test
