#include "engine/platform/temporary_folder.hpp"
#include "engine/sims/terrain/terrain_renderer.hpp"
#include "tests/sims/terrain/test_terrain.hpp"
#include "tests/support/scripted_controls.hpp"

#include <gmock/gmock.h>

namespace kernelarium::test {

namespace {

SceneRequest terrain_with(const std::vector<std::string>& assignments) {
    return {.simulation = "terrain", .settings = settings(assignments)};
}

Heightmap exported(TestScene& stand) {
    const TemporaryFolder scratch;
    stand.scene.export_to(scratch / "land.png");
    return read_heightmap(scratch / "land.png");
}

void click(TestScene& stand, const std::string& label) {
    ScriptedControls& controls = stand.controls;
    controls.press(stand.scene, label);
    for (const Setting& setting : controls.settings) {
        stand.scene.set(setting.name, setting.value);
    }
}

TEST(TerrainScene, ShowsNoPixelThroughTheGroundFromAbove) {
    constexpr glm::ivec2 size(900, 600);
    constexpr Rgba background{255, 0, 255, 255};
    RenderTarget target;
    Compositor(gpu_context().gl.is_software).begin({}, {0, size}); // For its depth test.
    target.resize(size, {GL_RGBA8, true});
    for (const std::string land : {"vertical_scale=2800", "vertical_scale=100000", "detail=2.5"}) {
        TestTerrain site(gpu_context().device, {land, "view_distance=200000", "shadows=false"});
        terrain::TerrainRenderer renderer(gpu_context(), site.field, 1);
        for (const glm::dvec2 place : {glm::dvec2(-130.7, 77.1), {1e7 + 0.3, -1e7}}) {
            // A small altitude crowds many levels into the picture, whatever the camera's real height.
            const glm::dvec3 eye(place.x, 1.5 * site.params.precise("vertical_scale"), place.y);
            const terrain::Viewpoint above{eye, 10, Camera({0, 0, 0}, Heading{0.4f, -1.5f}.forward(), size, 1)};
            {
                AcquireScope scope(gpu_context().interop);
                renderer.prepare(scope, above, false);
            }
            target.bind();
            glClearColor(1, 0, 1, 1);
            glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
            renderer.draw_ground(above, {}, 0);
            EXPECT_EQ(std::ranges::count(read_pixels(target.framebuffer(), size).pixels, background), 0) << land;
        }
    }
}

TEST(TerrainScene, FliesByItselfInFlatMemory) {
    TestScene stand(terrain_with({"flight_speed=30000", "detail=2.5", "shadows=false", "gullies=0", "octaves=4"}));
    stand.size = {64, 40};
    stand.run(10, 4);
    const Image early = stand.picture();
    const size_t bytes = gpu_context().device.bytes_in_use();
    stand.run(150, 4); // 300 km, through every slot of the cache several times.
    EXPECT_GT(share_changed(early, stand.picture()), 0.3);
    EXPECT_GT(stand.figure("triangles"), 1000);
    EXPECT_LT(gpu_context().device.bytes_in_use(), bytes + bytes / 100);
}

TEST(TerrainScene, FollowsASliderInTheNextFrameAndComesBack) {
    TestScene stand(terrain_with({"detail=2.5", "flight_height=2800"})); // No land can then push the camera up.
    const Image before = stand.picture();
    for (const Setting& setting : settings({"gain=0.3", "noise=worley", "sun_azimuth=90", "shadows=false", "clouds=1",
                                            "tree_line=0", "haze=1", "view=levels", "view=normals", "view=tangents"})) {
        const std::string earlier = stand.scene.params().format(setting.name);
        stand.scene.set(setting.name, setting.value);
        EXPECT_GT(share_changed(before, stand.picture()), 0.005) << setting.name;
        stand.scene.set(setting.name, earlier);
    }
    EXPECT_EQ(share_changed(before, stand.picture()), 0);
}

TEST(TerrainScene, DrawsAtTheEndsOfEverySlider) {
    for (const std::string& end : slider_ends({"Land", "Materials", "Light", "View", "Region"})) {
        TestScene stand(terrain_with({"detail=2.5", "view_distance=6000", end}));
        stand.size = {24, 32};
        stand.run(1);
        const std::vector<Rgba> pixels = stand.picture().pixels;
        EXPECT_EQ(std::ranges::count(pixels, Rgba{0, 0, 0, 255}), 0) << end; // A NaN would be black.
    }
}

TEST(TerrainScene, ExportsWhatItShowsAndOpensThatUnchanged) {
    const TemporaryFolder scratch;
    TestScene stand(
        terrain_with({"export_size=65", "export_spacing=40", "origin_x=-7000.5", "erosion_speed=32", "detail=2.5"}));
    const Heightmap generated = exported(stand);
    click(stand, "Erode");
    stand.run(3, 4);
    EXPECT_EQ(stand.figure("erosion_steps"), 384);
    const Heightmap eroded = exported(stand);
    EXPECT_FALSE(eroded.levels == generated.levels);
    for (const char* name : {"land.png", "land.r16"}) {
        stand.scene.export_to(scratch / name);
        TestScene opened({.simulation = "terrain", .file = scratch / name});
        EXPECT_TRUE(exported(opened) == eroded) << name;
    }
    click(stand, "Discard edits");
    EXPECT_TRUE(exported(stand) == generated);
}

TEST(TerrainScene, BrushesWhereThePointerIs) {
    TestScene stand(
        terrain_with({"export_size=65", "export_spacing=100", "autopilot=false", "detail=2.5", "brush_size=0.1"}));
    click(stand, "Go to region");
    const Heightmap before = exported(stand);
    const Input stroke{
        .seconds = 0.1f, .hovering = true, .pointer = glm::vec2(stand.size) / 2.0f, .left = {.down = true}};
    click(stand, "Raise");
    stand.act({.hovering = true, .pointer = stroke.pointer});
    const Image marked = stand.picture();
    stand.act(stroke);
    EXPECT_GT(share_changed(marked, stand.picture()), 0.005);
    std::vector<int> change(before.levels.size());
    std::ranges::transform(exported(stand).levels, before.levels, change.begin(), std::minus());
    EXPECT_EQ(std::ranges::min(change), 0);
    EXPECT_EQ((std::ranges::max_element(change) - change.begin()) % 65, 32);

    click(stand, "Rain");
    stand.act(stroke, 1);
    EXPECT_GT(stand.figure("erosion_steps"), 0);
}

TEST(TerrainScene, UndoesWholeStrokesAndDiscarding) {
    TestScene stand(terrain_with({"export_size=65", "export_spacing=100", "autopilot=false", "detail=2.5"}));
    Simulation& land = stand.scene.simulation();
    click(stand, "Go to region");
    click(stand, "Raise");
    std::vector<Heightmap> history{exported(stand)};
    for (const float x : {150.0f, 170.0f}) {
        const Input held{.seconds = 0.1f, .hovering = true, .pointer = {x, 100}, .left = {.down = true}};
        stand.act(held);
        stand.act(held);
        stand.act({});
        history.push_back(exported(stand));
        EXPECT_TRUE(land.has_unsaved_work()) << "only a scene file holds it all";
    }
    click(stand, "Discard edits");
    EXPECT_EQ(land.edits_made(), 3);
    for (const int state : {2, 1, 0}) {
        EXPECT_TRUE(land.undo_edit() && exported(stand) == history[state]) << state;
    }
    EXPECT_FALSE(land.undo_edit());
    EXPECT_TRUE(land.redo_edit() && exported(stand) == history[1]);
}

TEST(TerrainScene, UndoesErosion) {
    TestScene stand(terrain_with({"export_size=33", "autopilot=false", "detail=2.5"}));
    click(stand, "Erode");
    stand.run(2);
    Simulation& land = stand.scene.simulation();
    EXPECT_TRUE(land.has_unsaved_work() && land.undo_edit());
    EXPECT_FALSE(land.has_unsaved_work());
    EXPECT_EQ(stand.figure("erosion_steps"), 0);
}

TEST(TerrainScene, ExportsTheHeightsThatAnOpenedFileStartsFrom) {
    const TemporaryFolder scratch;
    write_heightmap(scratch / "in.r16", {{2, 2}, {0, 0, 0, 65535}, {{900, 30, {0, 0}, 200}}});
    TestScene stand({.file = scratch / "in.r16"});
    EXPECT_EQ(exported(stand).placement->base, 200);
    stand.scene.export_to(scratch / "out.obj");
    EXPECT_THAT(read_file(scratch / "out.obj", 9999),
                testing::AllOf(testing::HasSubstr("v 0 200 0 "), testing::HasSubstr("v 30 1100 30 ")));
}

TEST(TerrainScene, OffersEngineSizesOverTheSameGround) {
    TestScene stand(terrain_with({"export_size=127", "export_spacing=8"}));
    click(stand, "1009");
    const Heightmap map = exported(stand);
    EXPECT_EQ(map.size, glm::ivec2(1009));
    EXPECT_EQ(map.placement->spacing, 1);
}

} // namespace

} // namespace kernelarium::test
