// The whole simulation, through the app's own frame function.

#include "engine/platform/temporary_folder.hpp"
#include "tests/sims/life/helpers.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/scripted_controls.hpp"
#include "tests/support/test_scene.hpp"

#include <thread>

namespace kernelarium::life {
namespace {

using namespace test;

struct LifeScene : TestScene {
    explicit LifeScene(const std::vector<std::string>& assignments, const Path& file = {})
        : TestScene({.simulation = "life", .file = file, .settings = settings(assignments)}) {}

    void press(const std::string& label) { controls.press(scene, label); }

    void type(const std::string& key) { act({.keys = {key}}); }

    /// Between two cells, counted from the one at the middle of a picture with cells of ten pixels.
    void drag(glm::vec2 from, glm::vec2 to) {
        const auto pixel = [&](glm::vec2 cell) { return glm::vec2(size) / 2.0f + cell * 10.0f + 2.0f; };
        act({.hovering = true, .pointer = pixel(from), .left = {.down = true, .pressed = true}});
        act({.hovering = true, .pointer = pixel(to), .left = {.down = true}});
        act({.hovering = true, .pointer = pixel(to)});
    }

    void go_to(int64_t generation) {
        controls.typed = std::to_string(generation);
        press("Go to generation");
        do {
            run(1);
            press("");
        } while (controls.shows_progress);
    }

    PatternFile exported() {
        scene.export_to(scratch / "out.rle");
        return read_pattern(scratch / "out.rle");
    }

    Pattern shape() { return shape_of(exported().cells); }

    TemporaryFolder scratch;
};

const std::vector<std::string> empty_plane{"edges=unbounded", "pattern=!", "zoom=10"};
const std::vector<std::string> acorn{"edges=unbounded", "pattern=bo$3bo$2o2b3o!"};

TEST(Life, RunsExactlyTheGenerationsAsked) {
    LifeScene stand({"width=300", "height=200", "generations_per_frame=37"});
    stand.run(3);
    EXPECT_EQ(stand.figure("generation"), 111);
    stand.scene.set("slowdown", "60");
    stand.run(30, 4);
    EXPECT_EQ(stand.figure("generation"), 111 + 2 * 37);
}

TEST(Life, RunsFewerGenerationsAfterASlowFrame) {
    LifeScene stand({"width=300", "height=200", "generations_per_frame=100"});
    stand.run(1);
    std::this_thread::sleep_for(std::chrono::milliseconds(250));
    stand.run(1, 4);
    EXPECT_LT(stand.figure("generation"), 200);
}

TEST(Life, GoesToAGenerationEitherWayAndHoldsThere) {
    LifeScene stand(acorn);
    stand.go_to(5206);
    stand.run(2);
    EXPECT_EQ(stand.figure("generation"), 5206);
    EXPECT_EQ(stand.figure("population"), 633);
    stand.go_to(1);
    EXPECT_EQ(stand.figure("population"), 8);
    stand.press("Holding");
    stand.run(2);
    EXPECT_EQ(stand.figure("generation"), 3);
}

TEST(Life, CancelsAJourney) {
    LifeScene stand(acorn);
    stand.controls.typed = "1e9";
    stand.press("Go to generation");
    stand.run(2);
    stand.press("Cancel");
    const double reached = stand.figure("generation");
    stand.run(2);
    EXPECT_GT(reached, 0);
    EXPECT_EQ(stand.figure("generation"), reached);
}

TEST(Life, GraphsThePopulation) {
    LifeScene stand({"edges=unbounded", "pattern=2o$o!"});
    stand.press("");
    stand.run(1);
    stand.press("");
    EXPECT_EQ(stand.controls.graph, (std::vector<float>{3, 4}));
}

TEST(Life, KeepsFewTilesForGlidersFarApart) {
    LifeScene stand(
        {"edges=unbounded", "generations_per_frame=4000", "pattern=bo$2bo$3o1000000$1000001bo$1000002bo$1000000b3o!"});
    stand.run(1);
    const PatternFile file = stand.exported();
    EXPECT_EQ(file.origin, (Point{1000, 1000}));
    EXPECT_EQ(file.cells.population(), 10);
    EXPECT_LE(stand.figure("tiles"), 32);
}

TEST(Life, StopsWholeAtTheMemoryLimit) {
    LifeScene limited({acorn[0], acorn[1], "memory_limit=0.001", "generations_per_frame=100000"});
    limited.scene.set("pattern", "bo$3bo$2o2b3o1000$bo$3bo$2o2b3o1000$bo$3bo$2o2b3o1000$bo$3bo$2o2b3o!");
    EXPECT_THAT([&] { limited.run(1); }, is_refused_with("Raise memory_limit"));
    LifeScene roomy({acorn[0], "pattern=" + limited.scene.params().text("pattern")});
    roomy.go_to(static_cast<int64_t>(limited.figure("generation")));
    EXPECT_EQ(limited.shape(), roomy.shape());
}

TEST(Life, TakesItsRuleEdgesAndGenerationFromAFile) {
    const TemporaryFolder scratch;
    const std::string text = "#CXRLE Pos=-30,20 Gen=9\nx = 3, y = 3, rule = B3/S23:P65,47\nbo$2bo$3o!\n";
    write_file(scratch / "in.rle", text);
    LifeScene stand({}, scratch / "in.rle");
    EXPECT_EQ(stand.scene.params().text("edges"), "dead");
    EXPECT_EQ(stand.scene.params().integer("height"), 47);
    stand.press("Copy");
    EXPECT_EQ(stand.controls.copied, text);
}

TEST(Life, KeepsItsCellsThroughRefusalsAndChangesOfRule) {
    LifeScene stand({"width=150", "height=90"});
    stand.run(3);
    const Pattern before = stand.shape();
    EXPECT_THAT([&] { stand.scene.set("rule", "WireWorld"); }, is_refused_with("rule table"));
    EXPECT_THAT([&] { stand.scene.set("pattern", "200o!"); }, is_refused_with("Raise width"));
    stand.scene.set("rule", "/2/3");
    stand.scene.set("rule", "23/3");
    EXPECT_EQ(stand.shape(), before);
    stand.scene.set("rule", "B3/S23:T64,48");
    EXPECT_EQ(stand.exported().rule.grid, (BoundedGrid{64, 48, true}));
}

TEST(Life, NeedsUnderThreeBitsForACell) {
    for (const char* edges : {"edges=torus", "edges=unbounded"}) {
        const size_t before = gpu_context().device.bytes_in_use();
        const LifeScene stand({"width=8000", "height=8000", edges});
        EXPECT_LT(8 * (gpu_context().device.bytes_in_use() - before), 3 * 8000 * 8000) << edges;
    }
}

TEST(LifeEditing, DrawsErasesAndUndoesWholeStrokes) {
    LifeScene stand(empty_plane);
    stand.type("p");
    stand.drag({-4, 0}, {4, 0});
    EXPECT_EQ(stand.shape(), cells_of("9o!"));
    stand.type("x");
    stand.drag({0, -3}, {0, 3});
    EXPECT_EQ(stand.shape(), cells_of("4ob4o!"));
    Simulation& life = stand.scene.simulation();
    EXPECT_EQ(life.edits_made(), 2);
    EXPECT_TRUE(life.undo_edit() && life.undo_edit());
    EXPECT_FALSE(life.undo_edit() || life.has_unsaved_work());
    EXPECT_EQ(stand.figure("population"), 0);
    EXPECT_TRUE(life.redo_edit() && life.has_unsaved_work());
    EXPECT_EQ(stand.shape(), cells_of("9o!"));
    EXPECT_FALSE(life.has_unsaved_work()); // It has just been exported.
}

TEST(LifeEditing, UndoesAcrossGenerationsAndRewindsToWhatWasDrawn) {
    LifeScene stand(empty_plane);
    stand.type("p");
    stand.drag({-2, 0}, {2, 0});
    stand.run(3);
    const Pattern third = stand.shape();
    stand.drag({9, 5}, {9, 8});
    stand.run(4);
    stand.scene.simulation().undo_edit();
    EXPECT_EQ(stand.figure("generation"), 3);
    EXPECT_EQ(stand.shape(), third);
    stand.press("Rewind");
    EXPECT_EQ(stand.figure("generation"), 0);
    EXPECT_EQ(stand.shape(), cells_of("5o!"));
}

TEST(LifeEditing, RewindsToALaterDrawingAlsoInASavedScene) {
    LifeScene stand(empty_plane);
    stand.run(5);
    stand.type("p");
    stand.drag({-2, 0}, {2, 0});
    stand.run(3);
    stand.shape();
    EXPECT_TRUE(stand.scene.simulation().has_unsaved_work()) << "that export does not hold the drawing";
    stand.scene.save(stand.scratch / "a.kscene");
    for (int time = 0; time < 2; ++time) {
        stand.press("Rewind");
        stand.press("Rewind");
        EXPECT_EQ(stand.figure("generation"), 5);
        EXPECT_EQ(stand.shape(), cells_of("5o!"));
        stand.scene = Scene(gpu_context(), Recipe::from({.preset = stand.scratch / "a.kscene"}, Tier::cpu));
        stand.go_to(2);
    }
}

TEST(LifeEditing, UndoesAnEditFromBeforeAChangeOfRuleWithoutATrace) {
    LifeScene stand({"edges=unbounded", "pattern=!", "zoom=10", "coloring=trail"});
    const Image empty = stand.picture();
    stand.type("p");
    stand.drag({-2, 0}, {2, 0});
    stand.type("h");
    stand.scene.set("rule", "/2/3");
    ASSERT_TRUE(stand.scene.simulation().undo_edit());
    EXPECT_EQ(share_changed(empty, stand.picture()), 0);
    ASSERT_TRUE(stand.scene.simulation().redo_edit());
    EXPECT_EQ(stand.figure("population"), 5);
}

TEST(LifeEditing, ARuleWithAnotherGridDoesNotDiscardADrawing) {
    LifeScene stand(empty_plane);
    stand.type("p");
    stand.drag({0, 0}, {4, 0});
    EXPECT_THAT([&] { stand.scene.set("rule", "B3/S23:T64,48"); }, is_refused_with("would discard"));
    EXPECT_EQ(stand.exported().cells.population(), 5);
    stand.scene.set("rule", "B3/S23:T64,48");
    EXPECT_EQ(stand.scene.params().integer("width"), 64);
}

TEST(LifeEditing, SelectsTurnsCopiesAndStamps) {
    LifeScene stand(empty_plane);
    stand.controls.copied = "3o$o!";
    stand.type("ctrl+v");
    EXPECT_EQ(stand.controls.opened, "3o$o!");
    stand.press("Paste");
    stand.type("m");
    stand.drag({0, 0}, {0, 0});
    EXPECT_EQ(stand.shape(), cells_of("3o$2bo!"));
    stand.type("b");
    stand.drag({-3, -3}, {3, 3});
    stand.type("t");
    EXPECT_EQ(stand.shape(), cells_of("bo$bo$2o!"));
    stand.type("ctrl+x");
    EXPECT_EQ(stand.figure("population"), 0);
    EXPECT_EQ(cells_of(stand.controls.copied), cells_of("bo$bo$2o!"));
}

TEST(LifeView, ShowsAGliderFromAnyDistanceAndFitsItAgain) {
    LifeScene empty(empty_plane);
    LifeScene stand({"edges=unbounded", "pattern=bo$2bo$3o!", "zoom=0", "grid_lines=false"});
    const Image fitted = stand.picture();
    empty.scene.set("grid_lines", "false");
    for (int zooms = 0; zooms < 8; ++zooms) {
        stand.act({.seconds = 10, .hovering = true, .pointer = {170, 90}, .scroll = -9});
        EXPECT_GT(share_changed(stand.picture(), empty.picture()), 0) << zooms;
    }
    EXPECT_GT(share_changed(stand.picture(), fitted), 0.01);
    stand.press("Fit");
    stand.act({.seconds = 10});
    stand.act({.seconds = 10});
    EXPECT_EQ(share_changed(stand.picture(), fitted), 0);
}

TEST(LifeView, ColoursByAgeAndLeavesTrails) {
    std::vector<Image> pictures;
    for (const char* coloring : {"coloring=plain", "coloring=age", "coloring=trail"}) {
        LifeScene stand({"width=100", "height=70", coloring});
        stand.run(10);
        pictures.push_back(stand.picture());
    }
    EXPECT_GT(share_changed(pictures[0], pictures[1]), 0.02);
    EXPECT_GT(share_changed(pictures[1], pictures[2]), 0.2);
}

} // namespace
} // namespace kernelarium::life
