// Each folder here holds files just as that release wrote them. Never edit them: users have their like.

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
            EXPECT_FALSE(read_timings(file).empty()) << file;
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
