#include "engine/assets/assets.hpp"
#include "engine/formats/image/heightmap.hpp"
#include "engine/formats/image/image_file.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/test_scene.hpp"

#include <numeric>

namespace kernelarium::test {

namespace {

class SavedScenes : public testing::Test {
protected:
    ZipEntries parts_of(TestScene& stand) const {
        stand.scene.save(scratch / "parts.kscene");
        return read_zip(scratch / "parts.kscene", [](const std::string& /*name*/) { return true; });
    }

    /// `stand` takes 40 steps in all.
    void expect_to_go_on_exactly(TestScene& stand) {
        stand.size = {96, 64};
        stand.run(20);
        stand.scene.save(file);
        stand.run(20);
        TestScene reopened({.preset = file});
        reopened.size = stand.size;
        reopened.run(20);
        EXPECT_EQ(share_changed(stand.picture(), reopened.picture()), 0);
        const ZipEntries expected = parts_of(stand);
        const ZipEntries found = parts_of(reopened);
        for (const auto& [name, bytes] : expected) {
            EXPECT_TRUE(found.contains(name) && found.at(name) == bytes) << name;
        }
    }

    auto opening(const std::vector<std::string>& assignments = {}) const {
        return [=, this] { TestScene stand({.preset = file, .settings = settings(assignments)}); };
    }

    TemporaryFolder scratch;
    Path file = scratch / "saved.kscene";
};

TEST_F(SavedScenes, GoOnExactly) {
    const std::vector<std::tuple<std::string, std::string, std::vector<std::string>>> scenes{
        {"particles", "", {"count=3000", "lifetime=0.4", "spin=20", "turbulence=2"}},
        {"particles", "", {"behaviour=gravity", "count=500", "renderer=sprites"}},
        {"particles", "", {"behaviour=collisions", "count=500", "tilt=10"}},
        {"particles", "", {"behaviour=liquid", "count=1000", "tilt=10"}},
        {"metaballs", "", {"resolution=24", "motion=fountain"}},
        {"life", "", {"width=300", "height=200", "slowdown=3", "coloring=trail"}},
        {"life", "", {"edges=unbounded", "rule=/2/3", "width=100", "height=100", "generations_per_frame=9"}},
        {"terrain", "", {"detail=2.5", "flight_speed=900"}},
        {"terrain", "", {"detail=2.5", "export_size=70", "erode=true"}},
        {"sketch", "", {}},
        {"sketch", "attractor", {"count=2000"}},
    };
    for (const auto& [simulation, preset, assignments] : scenes) {
        SCOPED_TRACE(simulation + " " + testing::PrintToString(assignments));
        TestScene stand({.simulation = simulation, .preset = preset, .settings = settings(assignments), .seed = 7});
        expect_to_go_on_exactly(stand);
    }
}

TEST_F(SavedScenes, NeedNeitherThePatternNorTheHeightmapThatTheyBeganFrom) {
    write_file(scratch / "in.rle", "#CXRLE Pos=-30,20 Gen=9\nx = 3, y = 3, rule = B3/S23:P65,47\nbo$2bo$3o!\n");
    Heightmap land{{40, 23}, std::vector<uint16_t>(40 * 23), {{900, 30, {5, 6}, 200}}};
    std::iota(land.levels.begin(), land.levels.end(), 30000);
    write_heightmap(scratch / "in.r16", land);
    TestScene life({.file = scratch / "in.rle"});
    TestScene terrain({.file = scratch / "in.r16", .settings = settings({"erode=true", "detail=2.5"})});
    const std::string pattern = read_file(scratch / "in.rle", 999);
    for (const char* name : {"in.rle", "in.r16", "in.json"}) {
        std::filesystem::remove(scratch / name);
    }

    expect_to_go_on_exactly(life);
    TestScene rewound({.preset = file});
    rewound.act({.keys = {"home", "ctrl+c"}});
    EXPECT_EQ(rewound.controls.copied, pattern);

    expect_to_go_on_exactly(terrain);
    TestScene discarded({.preset = file});
    discarded.controls.press(discarded.scene, "Discard edits");
    discarded.scene.export_to(scratch / "out.r16");
    EXPECT_EQ(read_heightmap(scratch / "out.r16"), land);
}

TEST_F(SavedScenes, FindAPictureThatWasMovedWithThem) {
    std::filesystem::create_directory(scratch / "old");
    write_png(scratch / "old/photo.png", Image{2, 2, std::vector<Rgba>(4)});
    TestScene({.simulation = "particles", .file = scratch / "old/photo.png", .settings = settings({"count=9"})})
        .scene.save(file);
    std::filesystem::rename(scratch / "old/photo.png", scratch / "photo.png");
    EXPECT_EQ(TestScene({.preset = file}).scene.recipe().file, scratch / "photo.png");
}

TEST_F(SavedScenes, OpenAfterARuleHasLostSomeOfThePatternsStates) {
    TestScene stand({.simulation = "life", .settings = settings({"edges=unbounded", "rule=/2/3", "pattern=2AB$2A!"})});
    stand.scene.set("rule", "B3/S23");
    stand.scene.save(file);
    EXPECT_EQ(TestScene({.preset = file}).figure("population"), 4);
}

TEST_F(SavedScenes, TakeSettingsThatNeedNoRestart) {
    TestScene stand({.simulation = "life", .settings = settings({"width=64", "height=64"})});
    stand.run(5);
    stand.scene.save(file);
    TestScene faster({.preset = file, .settings = settings({"generations_per_frame=10", "width=64"})});
    faster.run(1);
    EXPECT_EQ(faster.figure("generation"), 15);
    EXPECT_THAT(opening({"width=65"}), is_refused_with("width would start again"));
}

TEST_F(SavedScenes, NeverStartAUsersSketch) {
    write_file(scratch / "mine.cl", asset("assets/sketches/template.cl"));
    TestScene stand({.sketch = scratch / "mine.cl"});
    stand.run(3);
    stand.scene.save(file);
    EXPECT_THAT(opening(), is_refused_with("never starts one"));
    EXPECT_EQ(TestScene({.preset = file, .sketch = scratch / "mine.cl"}).figure("steps"), 3);
}

TEST_F(SavedScenes, AreRefusedWithTheCauseOrComeBackWholeWhateverByteIsDamaged) {
    TestScene stand({.simulation = "life", .settings = settings({"width=16", "height=16"})});
    ZipEntries parts = parts_of(stand);
    const std::string whole = read_file(scratch / "parts.kscene", 1 << 20);
    write_file(file, whole.substr(0, whole.size() - 30));
    EXPECT_THAT(opening(), is_refused_with("cut short"));
    write_file(file, "simulation = 'life'");
    EXPECT_THAT(opening(), is_refused_with("another kind of file"));

    for (size_t place = 0; place < whole.size(); place += 3) {
        std::string damaged = whole;
        damaged[place] ^= 0x41;
        write_file(file, damaged);
        try {
            const StateReader state(file);
            for (const auto& [name, bytes] : parts) {
                ASSERT_TRUE(std::ranges::equal(state.array<std::byte>(name), bytes)) << place;
            }
        } catch (const InputError& refusal) {
            ASSERT_THAT(refusal.what(), testing::HasSubstr("damaged")) << place;
        }
    }

    parts["cells/rows"].resize(16);
    write_zip(file, parts);
    EXPECT_THAT(opening(), is_refused_with("cells/rows does not fit"));
    parts["index.txt"] = StateWriter::bytes_of(std::string("format 2\n"));
    write_zip(file, parts);
    EXPECT_THAT(opening(), is_refused_with("Upgrade Kernelarium"));
}

} // namespace

} // namespace kernelarium::test
