#include "engine/formats/image/image_file.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "engine/timing/timings_csv.hpp"
#include "tests/app/running_app.hpp"

#include <gmock/gmock.h>

#include <csignal>

namespace kernelarium::test {

namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Words = std::vector<std::string>;

/// A small headless run, after the words in `before` and with those in `after`.
Words small_run(Words before, const Words& after) {
    before.insert(before.end(), {app_path(), "particles", "--set", "count=2000", "--headless", "--size", "320x200"});
    before.insert(before.end(), after.begin(), after.end());
    return before;
}

class ALostDevice : public testing::Test {
protected:
    void SetUp() override {
        if (preloading("lost_device").empty()) {
            GTEST_SKIP() << "this needs liblost_device.so";
        }
    }

    /// The words that go before a command to lose its device.
    static Words after(int launches) {
        return {"env", preloading("lost_device"), fmt::format("LAUNCHES_BEFORE_LOSS={}", launches)};
    }
};

} // namespace

TEST_F(ALostDevice, EndsTheRunWithAMessageAndTheTimings) {
    const TemporaryFolder scratch;
    const CommandResult result =
        run_command(small_run(after(40), {"--frames", "1000", "--timings", scratch / "t.csv"}));
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.errors, testing::AllOf(HasSubstr("stopped working"), HasSubstr("t.csv")));
    EXPECT_GT(read_timings(scratch / "t.csv").simulations.at("particles").size(), 5);
}

/// While a scene is made, while it is tried out on another thread, and in a frame.
TEST_F(ALostDevice, EndsAWindowAtAnyMoment) {
    if (!RunningApp::is_possible()) {
        GTEST_SKIP() << "this needs a display";
    }
    for (const int launches : {1, 2, 3, 6, 40}) {
        Words words = after(launches);
        words.insert(words.end(), {app_path(), "sketch", "--frames", "1000", "--size", "640x400"});
        const CommandResult result = run_command(words);
        EXPECT_EQ(result.status, 1) << launches;
        EXPECT_THAT(result.errors, HasSubstr("stopped working")) << launches;
    }
}

TEST(Faults, AnExportThatCannotWorkIsRefusedBeforeTheFirstFrame) {
    const TemporaryFolder scratch;
    for (Words words :
         {Words{"particles", "--export", scratch / "points.obj"}, Words{"sketch", "--export", scratch / "picture.ply"},
          Words{"terrain", "--set", "export_size=8194", "--export", scratch / "land.glb"}}) {
        words.insert(words.begin(), {app_path(), "--headless", "--timings", scratch / "t.csv"});
        EXPECT_EQ(run_command(words).status, 2) << words.back();
        EXPECT_TRUE(fs::is_empty(scratch.path())) << words.back();
    }
}

TEST(Faults, AFileThatCannotGrowLeavesTheEarlierOneWhole) {
    const TemporaryFolder scratch;
    write_file(scratch / "a.rle", "earlier");
    // A limit on the size of files stands in for a full disk. Drivers write their own, so it leaves room for those.
    const CommandResult result =
        run_command({"bash", "-c", R"(trap "" XFSZ; ulimit -f 8000; exec "$@")", "bash", app_path(), "life",
                     "--headless", "--set", "width=6000", "--set", "height=6000", "--export", scratch / "a.rle"});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.errors, HasSubstr("a.rle: File too large"));
    EXPECT_EQ(read_file(scratch / "a.rle", 100), "earlier");
    EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path()), {}), 1);
}

TEST(Faults, CtrlCStillFinishesTheVideo) {
    if (!is_installed("ffprobe")) {
        GTEST_SKIP() << "this needs ffmpeg";
    }
    const TemporaryFolder scratch;
    Process app(small_run({}, {"--frames", "1000000", "--video", scratch / "a.mp4", "--timings", scratch / "t.csv"}));
    ASSERT_TRUE(eventually([&] { return fs::exists(scratch / "t.csv") && fs::file_size(scratch / "t.csv") > 1000; }));
    kill(-app.id(), SIGINT); // The whole group, as a terminal does.
    ASSERT_EQ(app.wait(), 0) << app.errors();
    EXPECT_EQ(probe_video(scratch / "a.mp4", "nb_frames"),
              std::to_string(read_timings(scratch / "t.csv").simulations.at("particles").size()));
}

TEST(Faults, AHomeThatCannotBeWrittenOnlyCostsTime) {
    const CommandResult result =
        run_command({"env", "-u", "XDG_CACHE_HOME", "-u", "POCL_CACHE_DIR", "HOME=/proc/nobody", app_path(), "sketch",
                     "--preset", "galaxy", "--headless", "--size", "8x8"});
    EXPECT_EQ(result.status, 0) << result.errors;
}

TEST(Faults, TwoRunsAtOnceCanFillOneCacheForAThird) {
    const TemporaryFolder scratch;
    // The driver's own cache stays where it was, which keeps this quick.
    const Words sharing{"env", "XDG_CACHE_HOME=" + scratch.path().string(),
                        "POCL_CACHE_DIR=" + (cache_folder().parent_path() / "pocl/kcache").string()};
    Process first(small_run(sharing, {"--screenshot", scratch / "a.png"}));
    Process second(small_run(sharing, {"--screenshot", scratch / "b.png"}));
    ASSERT_EQ(first.wait(), 0) << first.errors();
    ASSERT_EQ(second.wait(), 0) << second.errors();
    ASSERT_EQ(run_command(small_run(sharing, {"--screenshot", scratch / "c.png"})).status, 0);
    EXPECT_EQ(read_image(scratch / "a.png"), read_image(scratch / "b.png"));
    EXPECT_EQ(read_image(scratch / "a.png"), read_image(scratch / "c.png"));
}

} // namespace kernelarium::test
