// Each folder here holds files just as that release wrote them. Never edit them: users have their like.

#include "engine/scene/kernel_reloader.hpp"
#include "engine/timing/timings_csv.hpp"
#include "tests/app/running_app.hpp"
#include "tests/support/test_scene.hpp"

#include <gmock/gmock.h>

namespace kernelarium::test {

TEST(ReleasedFiles, OpenWhole) {
    if (!std::filesystem::exists(KERNELARIUM_SOURCE_DIR "/tests/released")) {
        GTEST_SKIP() << "this needs the source tree";
    }
    int opened = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(KERNELARIUM_SOURCE_DIR "/tests/released")) {
        const Path& file = entry.path();
        if (file.extension() == ".csv") {
            EXPECT_FALSE(read_timings(file).simulations.empty()) << file;
        } else if (is_preset_file(file)) {
            const Recipe recipe = Recipe::from({.preset = file}, Tier::cpu);
            const Parameters& params = recipe.params;
            EXPECT_EQ(recipe.view, Preset::load(file).view) << file;
            for (const auto& [name, value] : Preset::load(file).settings) {
                EXPECT_EQ(params.value(name), params.describe(name).parse(value)) << file << ' ' << name;
            }
            ++opened;
        }
    }
    EXPECT_GT(opened, 0);
}

TEST(ReleasedFiles, OfKindsWithoutAFormatNumberOpenAsTheyDid) {
    const Path folder = KERNELARIUM_SOURCE_DIR "/tests/released/0.2.1";
    if (!std::filesystem::exists(folder)) {
        GTEST_SKIP() << "this needs the source tree";
    }
    const TemporaryFolder scratch;
    for (const char* name : {"land.png", "land.r16"}) {
        TestScene({.file = folder / name}).scene.export_to(scratch / "land.r16");
        for (const char* part : {"land.r16", "land.json"}) {
            EXPECT_EQ(read_file(scratch / part, 1 << 20), read_file(folder / part, 1 << 20)) << name;
        }
    }
    TestScene sketch({.sketch = folder / "sketch-1.cl"});
    const Image first = sketch.picture();
    sketch.run(5);
    EXPECT_GT(share_changed(first, sketch.picture()), 0);

    for (const auto& [simulation, name] : {std::pair("terrain", "terrain.cl"), {"metaballs", "cubes.cl"}}) {
        const auto files = built_in_kernels();
        GpuContext gpu{{gpu_context().device.info()}, std::nullopt, files};
        KernelReloader reloader(gpu.device, *files, scratch.path());
        TestScene stand({.simulation = simulation}, gpu);
        const Image built_in = stand.picture();
        reloader.watch(stand.scene);
        reloader.save(fmt::format("kernels/{}/{}", simulation, name),
                      read_file(folder / (name + std::string(".edited")), 1 << 20));
        ASSERT_TRUE(eventually([&] { return reloader.watch(stand.scene); }));
        EXPECT_EQ(reloader.problem(), "");
        EXPECT_LT(share_changed(built_in, stand.picture()), 0.01) << name;
    }
}

TEST_F(InTheWindow, TheSettingsOfAReleaseComeBack) {
    if (!std::filesystem::exists(KERNELARIUM_SOURCE_DIR "/tests/released")) {
        GTEST_SKIP() << "this needs the source tree";
    }
    const TemporaryFolder home;
    std::filesystem::create_directory(home / "kernelarium");
    const std::string released = read_file(KERNELARIUM_SOURCE_DIR "/tests/released/0.2.0/window.json", 1 << 20);
    write_file(home / "kernelarium/window.json", released);
    RunningApp app({}, home.path());
    EXPECT_EQ(app.title(), "Kernelarium - Life");
    EXPECT_THAT(app.geometry(), testing::HasSubstr("1100x650"));
    EXPECT_THAT(app.quit().errors, testing::Not(testing::HasSubstr("window.json")));
    EXPECT_EQ(read_file(home / "kernelarium/window.json", 1 << 20), released);
}

} // namespace kernelarium::test
