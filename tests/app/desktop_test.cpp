#include "app/session/preferences.hpp"
#include "engine/scene/registry.hpp"
#include "tests/app/running_app.hpp"

#include <gmock/gmock.h>

namespace kernelarium::test {

namespace {

using testing::HasSubstr;

// Where things are in a 1280x720 window.
constexpr glm::ivec2 preset_picker{100, 60};
constexpr glm::ivec2 first_preset{100, 90};
constexpr glm::ivec2 in_picture{800, 400};
constexpr glm::ivec2 discard_button{640, 392};
constexpr glm::ivec2 file_menu{225, 20}; // These two lie further right by the simulations' buttons.
constexpr glm::ivec2 latest_recent_file{265, 208};
constexpr glm::ivec2 restore_button{680, 636};

constexpr std::string_view glider = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

/// Without the camera, which may be on the move.
std::string parameters_in(const std::string& preset) {
    return preset.substr(0, preset.find("[view]"));
}

bool appears(const Path& file) {
    return eventually([&] { return std::filesystem::exists(file); });
}

} // namespace

TEST_F(InTheWindow, APresetIsUndoneAndRedoneAndItsScreenshotBringsItBack) {
    RunningApp app({"life", "--set", "density=0.25"});
    const std::string mine = parameters_in(app.preset());
    app.click(preset_picker);
    app.click(first_preset);
    const std::string picked = parameters_in(app.preset());
    ASSERT_NE(picked, mine);

    app.press("ctrl+z");
    EXPECT_EQ(parameters_in(app.preset()), mine);
    app.press("F12");
    app.press("ctrl+shift+z");
    EXPECT_EQ(parameters_in(app.preset()), picked);

    ASSERT_EQ(app.files_ending(".png").size(), 1);
    app.choose("ctrl+o", app.files_ending(".png").front());
    EXPECT_TRUE(eventually([&] { return parameters_in(app.preset()) == mine; }));
}

TEST_F(InTheWindow, AFileIsOpenedExportedAndFoundAgainAmongTheRecentOnes) {
    const TemporaryFolder home;
    write_file(home / "glider.rle", glider);
    write_file(home / "broken.rle", "x = 3, y = 3, rule = Nonsense\nbo$2bo$3o!\n");
    RunningApp app({"--set", "count=1000"});
    app.press("space");
    app.choose("ctrl+o", home / "broken.rle");
    EXPECT_TRUE(eventually([&] { return app.errors().find("Nonsense") != std::string::npos; }));
    EXPECT_EQ(app.title(), "Kernelarium - Particles");

    app.choose("ctrl+o", home / "glider.rle");
    ASSERT_TRUE(eventually([&] { return app.title() == "Kernelarium - Life"; }));
    app.press("1");
    const glm::ivec2 buttons(95 * simulation_types().size(), 0);
    app.click(file_menu + buttons);
    app.click(latest_recent_file + buttons);
    ASSERT_TRUE(eventually([&] { return app.title() == "Kernelarium - Life"; }));

    app.choose("ctrl+e", home / "out.rle");
    ASSERT_TRUE(appears(home / "out.rle"));
    EXPECT_THAT(read_file(home / "out.rle", 1000), HasSubstr("bo$2bo$3o!"));
}

TEST_F(InTheWindow, ADialogThatRejectsAnOptionIsTriedWithoutItAndOneThatFailsIsReported) {
    const TemporaryFolder home;
    RunningApp app({"life"}, home.path());
    stand_in_for("zenity", home.path(), R"(case "$*" in *--confirm-overwrite*) exit 255;; esac; echo a.toml)");
    app.press("ctrl+s");
    EXPECT_TRUE(eventually([&] { return app.files_ending(".toml").size() == 1; }));

    stand_in_for("zenity", home.path(), "echo no portal >&2; exit 255");
    app.press("ctrl+s");
    EXPECT_TRUE(eventually([&] { return app.errors().find("status 255: no portal") != std::string::npos; }));
}

TEST_F(InTheWindow, ARememberedSceneFollowsTheTierButForWhatTheUserSet) {
    const TemporaryFolder home;
    RunningApp({"life", "--tier", "cpu", "--set", "height=512"}, home.path()).quit();
    RunningApp again({"--tier", "small"}, home.path());
    EXPECT_THAT(again.preset(), testing::AllOf(HasSubstr("width = 4096"), HasSubstr("height = 512")));
}

TEST_F(InTheWindow, TheWindowCameraAndSettingsComeBackButNotInAHeadlessRun) {
    const TemporaryFolder home;
    std::string left;
    {
        RunningApp app({"metaballs", "--set", "balls=7"}, home.path());
        app.press("space");
        const std::string untouched = app.preset();
        app.scroll_down(in_picture, 2);
        left = app.preset();
        ASSERT_NE(left, untouched);
        app.resize({1100, 650});
    }
    RunningApp app({}, home.path());
    EXPECT_EQ(app.title(), "Kernelarium - Metaballs");
    EXPECT_THAT(app.geometry(), HasSubstr("1100x650"));
    EXPECT_EQ(app.preset(), left);

    run_command({"env", "XDG_CONFIG_HOME=" + home.path().string(), app_path(), "metaballs", "--headless", "--frames",
                 "0", "--save-preset", home / "headless.toml"});
    EXPECT_THAT(read_file(home / "headless.toml", 1 << 20), testing::Not(HasSubstr("\nballs = 7\n")));
}

TEST_F(InTheWindow, DamagedOrUnwritableSettingsOnlyGiveMessages) {
    const TemporaryFolder home;
    for (const char* kind : {"cpu", "gpu"}) {
        std::filesystem::create_directories(home / "kernelarium" / kind);
        write_file(home / "kernelarium" / kind / "life.toml", "simulation = 'life'\n[parameters]\ndensity = 7");
    }
    std::filesystem::create_directories(home / "kernelarium/window.json");
    RunningApp app({"life"}, home.path());
    const CommandResult result = app.quit();
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.errors,
                testing::AllOf(HasSubstr("window.json is damaged"), HasSubstr("Life starts with its defaults"),
                               HasSubstr("the settings were not saved")));
}

TEST_F(InTheWindow, ASceneWhoseFileWasAwayForOneRunComesBack) {
    const TemporaryFolder home;
    write_file(home / "glider.rle", glider);
    RunningApp({home / "glider.rle"}, home.path()).quit();
    std::filesystem::rename(home / "glider.rle", home / "away");
    EXPECT_THAT(RunningApp({}, home.path()).quit().errors, HasSubstr("Life starts with its defaults"));
    std::filesystem::rename(home / "away", home / "glider.rle");
    EXPECT_THAT(RunningApp({}, home.path()).preset(), HasSubstr("glider.rle"));
}

TEST_F(InTheWindow, AnImageOpenedInASketchCanBeUndone) {
    const TemporaryFolder home;
    write_png(home / "mine.png", Image{2, 2, std::vector<Rgba>(4)});
    RunningApp app({"--preset", "filters"});
    app.choose("ctrl+o", home / "mine.png");
    ASSERT_TRUE(eventually([&] { return app.preset().find("mine.png") != std::string::npos; }));
    app.press("ctrl+z");
    EXPECT_THAT(app.preset(), testing::Not(HasSubstr("mine.png")));
}

TEST_F(InTheWindow, CellsThatAreCutComeBackFromTheClipboard) {
    const TemporaryFolder home;
    write_file(home / "block.rle", "x = 2, y = 2\n2o$2o!");
    RunningApp app({home / "block.rle"});
    for (const char* key : {"ctrl+a", "ctrl+x", "ctrl+z", "ctrl+shift+v"}) {
        app.press(key);
    }
    EXPECT_THAT(app.preset(), HasSubstr("pasted.rle"));
    app.choose("ctrl+e", home / "out.rle");
    ASSERT_TRUE(appears(home / "out.rle"));
    EXPECT_THAT(read_file(home / "out.rle", 1000), HasSubstr("2o$2o!"));
}

TEST_F(InTheWindow, ADrawnPatternSurvivesSwitchingAndATourAndIsNotDiscardedUnasked) {
    const TemporaryFolder home;
    RunningApp app({"life", "--set", "density=0"});
    app.press("space p");
    app.drag(in_picture, in_picture + glm::ivec2(40, 0));
    app.press("5");
    app.press("3");
    app.press("F5");
    app.press("Escape");
    for (const char* key : {"r", "ctrl+q"}) {
        app.press(key); // This would throw if the app had ended.
        app.press("Escape");
    }
    app.choose("ctrl+e", home / "drawn.rle");
    ASSERT_TRUE(appears(home / "drawn.rle"));
    EXPECT_THAT(read_file(home / "drawn.rle", 1 << 20), testing::ContainsRegex("[0-9]o!"));

    app.drag(in_picture + 50, in_picture + 80);
    app.press("ctrl+q");
    RunningApp::send({"mousemove", std::to_string(discard_button.x), std::to_string(discard_button.y)});
    EXPECT_TRUE(eventually([&] {
        RunningApp::send({"click", "1"});
        return app.has_ended();
    }));
    EXPECT_EQ(app.quit().status, 0);
}

TEST_F(InTheWindow, ADrawingOutlivesEverySignalAndIsSavedAndOpenedAgain) {
    const TemporaryFolder home;
    {
        RunningApp app({"life", "--set", "density=0"}, home.path());
        app.press("space p");
        app.drag(in_picture, in_picture + glm::ivec2(40, 0));
        app.quit(SIGTERM);
    }
    for (const int signal : {SIGHUP, SIGKILL}) {
        RunningApp app({}, home.path());
        app.click(restore_button);
        app.quit(signal);
    }
    {
        RunningApp app({}, home.path());
        app.click(restore_button);
        app.choose("ctrl+s", home / "mine");
        ASSERT_TRUE(appears(home / "mine.kscene"));
        ASSERT_TRUE(eventually([&] {
            return read_file(home / "kernelarium/window.json", 9999).find("mine.kscene") != std::string::npos;
        }));
        RunningApp::send({"key", "ctrl+q"});
        EXPECT_TRUE(eventually([&] { return app.has_ended(); }));
    }
    RunningApp app({home / "mine.kscene"});
    app.choose("ctrl+e", home / "drawn.rle");
    ASSERT_TRUE(appears(home / "drawn.rle"));
    EXPECT_THAT(read_file(home / "drawn.rle", 1 << 20), testing::ContainsRegex("y = 1,.*[0-9]o!"));
}

TEST_F(InTheWindow, AVideoHasTheShareMenusSize) {
    if (!is_installed("ffprobe")) {
        GTEST_SKIP() << "this needs ffmpeg";
    }
    const TemporaryFolder home;
    std::filesystem::create_directory(home / "kernelarium");
    Preferences{.placement = {{1280, 720}}, .screenshot_size = {200, 120}}.save(home / "kernelarium/window.json");
    RunningApp app({"life"}, home.path());
    app.press("F10");
    app.press("F10");
    ASSERT_EQ(app.files_ending(".mp4").size(), 1) << app.errors();
    EXPECT_EQ(probe_video(app.files_ending(".mp4").front(), "width,height"), "200,120");
}

TEST_F(InTheWindow, AVideoIsRecordedAcrossAResize) {
    if (!is_installed("ffprobe")) {
        GTEST_SKIP() << "this needs ffmpeg";
    }
    RunningApp app({"life", "--size", "640x400"});
    app.press("Tab F10");
    app.resize({700, 300});
    app.press("F10");
    ASSERT_EQ(app.files_ending(".mp4").size(), 1) << app.errors();
    EXPECT_EQ(probe_video(app.files_ending(".mp4").front(), "width,height,r_frame_rate"), "640,400,60/1");
}

TEST_F(InTheWindow, AVideoFromTheCommandLineHasAStepInEveryFrame) {
    if (!is_installed("ffprobe")) {
        GTEST_SKIP() << "this needs ffmpeg";
    }
    const TemporaryFolder scratch;
    ASSERT_EQ(run_command({app_path(), "sketch", "--size", "64x48", "--vsync", "off", "--frames", "20", "--video",
                           scratch / "a.mp4"})
                  .status,
              0);
    EXPECT_EQ(probe_video(scratch / "a.mp4", "width,height,nb_frames"), "64,48,20");
}

TEST_F(InTheWindow, WorkThatWouldNeverEndIsCancelledAndLeavesNothing) {
    const TemporaryFolder home;
    stand_in_for("ffmpeg", home.path(),
                 R"sh(for last; do :; done; cat >"${last#file:}"; touch "$0.waits"; sleep 600)sh");
    RunningApp app({"life", "--size", "320x200"}, home.path());
    app.press("F10");
    RunningApp::send({"key", "F10"});
    ASSERT_TRUE(appears(home / "ffmpeg.waits"));
    app.press("Escape");
    EXPECT_THAT(app.errors(), HasSubstr("cancelled"));
    EXPECT_THAT(app.files_ending(".mp4"), testing::IsEmpty());
    EXPECT_THAT(app.files_ending(".tmp"), testing::IsEmpty());
}

} // namespace kernelarium::test
