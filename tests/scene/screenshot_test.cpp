#include "engine/formats/image/image_file.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/test_scene.hpp"

namespace kernelarium::test {

using testing::HasSubstr;

TEST(Screenshot, BringsBackTheSettingsAndTheCamera) {
    const TemporaryFolder scratch;
    TestScene stand({.simulation = "metaballs", .settings = settings({"balls=5"}), .seed = 9});
    stand.act({.hovering = true, .motion = {40, 10}, .scroll = 1, .left = {.down = true}});
    stand.runner.take_screenshot(stand.scene, stand.size, scratch / "a.png");

    EXPECT_TRUE(is_preset_file(scratch / "a.png"));
    EXPECT_EQ(TestScene({.preset = scratch / "a.png"}).picture(), read_image(scratch / "a.png"));
}

TEST(Screenshot, NamesAnOpenFileWithoutItsFolderAndFindsItAgain) {
    const TemporaryFolder scratch;
    const Path folder = scratch / "patient smith";
    std::filesystem::create_directory(folder);
    write_file(folder / "glider.rle", "bo$2bo$3o!");
    write_png(folder / "photo.png", {1, 1, {Rgba{9, 9, 9, 255}}});
    for (const SceneRequest& request :
         {SceneRequest{.file = folder / "glider.rle"},
          SceneRequest{.simulation = "sketch", .preset = "filters", .file = folder / "photo.png"}}) {
        TestScene stand(request);
        stand.runner.take_screenshot(stand.scene, stand.size, scratch / "a.png");
        EXPECT_THAT(read_file(scratch / "a.png", 1 << 24), testing::Not(HasSubstr("smith")));

        EXPECT_THAT([&] { Recipe::from({.preset = scratch / "a.png"}, Tier::cpu); },
                    is_refused_with("shows " + request.file.filename().string()));
        EXPECT_EQ(Recipe::from({.preset = scratch / "a.png", .known_files = {request.file}}, Tier::cpu).file,
                  request.file);
        std::filesystem::rename(scratch / "a.png", folder / "a.png");
        EXPECT_EQ(TestScene({.preset = folder / "a.png"}).picture(), read_image(folder / "a.png"));
    }
}

TEST(Screenshot, NeverStartsAUsersSketch) {
    const TemporaryFolder scratch;
    write_file(scratch / "mine.cl", "float3 pixel(Sketch s, Params p) { return 1; }\n");
    TestScene stand({.sketch = scratch / "mine.cl"});
    stand.runner.take_screenshot(stand.scene, {8, 8}, scratch / "a.png");
    EXPECT_THAT([&] { Recipe::from({.preset = scratch / "a.png"}, Tier::cpu); }, is_refused_with("never starts one"));
}

TEST(Screenshot, IsToldFromAnOrdinaryPicture) {
    const TemporaryFolder scratch;
    write_png(scratch / "plain.png", {1, 1, {Rgba{}}});
    EXPECT_FALSE(is_preset_file(scratch / "plain.png"));
    EXPECT_THAT([&] { Preset::load(scratch / "plain.png"); }, is_refused_with("carries no preset"));
}

} // namespace kernelarium::test
