#include "engine/scene/registry.hpp"
#include "engine/timing/timings_csv.hpp"
#include "tests/app/running_app.hpp"
#include "tests/support/test_scene.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace kernelarium::test {

namespace {

// Where things are in a 1280x720 window.
constexpr glm::ivec2 first_line_end{1100, 89}; // In the source panel.
constexpr glm::ivec2 record_button{1224, 20};
constexpr glm::ivec2 brightness_slider{215, 602}; // With the particles' panel scrolled to its end.

glm::ivec2 switcher_button(int place) {
    return {56 + 94 * place, 20};
}

} // namespace

TEST_F(InTheWindow, ClickingThroughEverySimulationRecordsThemAll) {
    RunningApp app({});
    app.click(record_button);
    Image previous = app.picture();
    for (int place = static_cast<int>(simulation_types().size()) - 1; place >= 0; --place) {
        app.click(switcher_button(place));
        EXPECT_TRUE(eventually([&] { return app.title() == "Kernelarium - " + simulation_types()[place].title; }));
        const Image picture = app.picture();
        EXPECT_GT(share_changed(previous, picture), 0.3) << simulation_types()[place].name;
        previous = picture;
    }
    app.click(record_button);

    ASSERT_EQ(app.files_ending(".csv").size(), 1);
    const Path file = app.files_ending(".csv").front();
    const auto timings = read_timings(file).simulations;
    for (const SimulationType& type : simulation_types()) {
        ASSERT_TRUE(timings.contains(type.name)) << type.name;
        EXPECT_THAT(timings.at(type.name).front().ms, testing::Each(testing::Ne(std::nullopt))) << type.name;
    }
    const CommandResult result = app.quit();
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.errors, testing::HasSubstr("wrote the timings to " + file.string()));
}

TEST_F(InTheWindow, DraggingASliderChangesThePausedPictureAndIsRecorded) {
    RunningApp app({"particles", "--set", "count=50000"});
    const Image empty = app.picture();
    ASSERT_TRUE(eventually([&] { return share_changed(empty, app.picture()) > 0.01; }));
    app.press("space");
    app.press("F9");
    const Image paused = app.picture();
    app.scroll_down({60, 400}, 20);
    EXPECT_EQ(share_changed(paused, app.picture()), 0);

    app.drag(brightness_slider, brightness_slider + glm::ivec2(60, 0));
    EXPECT_GT(share_changed(paused, app.picture()), 0.005);
    app.press("F9");
    ASSERT_EQ(app.files_ending(".json").size(), 1);
    const auto changes = nlohmann::json::parse(read_file(app.files_ending(".json").front(), 1 << 20))["changes"];
    ASSERT_FALSE(changes.empty());
    EXPECT_GT(changes.back()["parameters"]["brightness"], 10);
    EXPECT_GT(changes.back()["frame"], 0);
}

TEST_F(InTheWindow, KeysSwitchStepAndNeverOverwriteAFile) {
    RunningApp app({"--set", "count=50000"});
    app.press("F2");
    app.press("4");
    EXPECT_TRUE(eventually([&] { return app.title() == "Kernelarium - Terrain"; }));
    app.press("ctrl+minus");
    app.resize({1, 1});
    app.resize({1280, 720});
    app.press("F2");
    app.press("space");
    const Image paused = app.picture();
    app.press("period");
    EXPECT_GT(share_changed(paused, app.picture()), 0);

    app.press("F12 F12 F12");
    EXPECT_EQ(app.files_ending(".png").size(), 3);
    EXPECT_EQ(app.quit().status, 0);
}

TEST_F(InTheWindow, TypingInTheSourcePanelChangesASketchAndUnsavedTextOutlivesTheRun) {
    const TemporaryFolder scratch;
    write_file(scratch / "mine.cl",
               "#define GREEN 0\nfloat3 pixel(Sketch s, Params p) { return (float3)(0, GREEN, 1); }\n");
    {
        RunningApp app({scratch / "mine.cl"}, scratch.path());
        EXPECT_EQ(app.picture().at(0, 0), (Rgba{0, 0, 255, 255}));
        app.press("F3");
        app.click(first_line_end);
        app.press("1");
        app.press("ctrl+s");
        EXPECT_TRUE(eventually([&] { return app.picture().at(0, 0) == Rgba{0, 255, 255, 255}; }));
        app.press("slash 2 Escape");
    }
    EXPECT_THAT(read_file(scratch / "mine.cl", 1000), testing::StartsWith("#define GREEN 01\n"));

    RunningApp app({scratch / "mine.cl"}, scratch.path()); // The panel is still open.
    app.press("ctrl+s");
    EXPECT_THAT(read_file(scratch / "mine.cl", 1000), testing::StartsWith("#define GREEN 01/2\n"));
}

} // namespace kernelarium::test
