// Each folder here holds files just as that release wrote them. Never edit them: users have their like.

#include "engine/timing/timings_csv.hpp"
#include "tests/support/stand.hpp"

namespace kernelarium::test {

TEST(ReleasedFiles, OpenWhole) {
    if (!std::filesystem::exists(RELEASED_FILES)) {
        GTEST_SKIP() << "this needs the source tree";
    }
    int opened = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(RELEASED_FILES)) {
        const Path& file = entry.path();
        if (file.extension() == ".csv") {
            EXPECT_FALSE(read_timings(file).empty()) << file;
        } else if (file.extension() == ".toml") {
            const Parameters params = Recipe::from({.preset = file}, false).params;
            for (const auto& [name, value] : Preset::load(file).settings) {
                EXPECT_EQ(params.value(name), params.describe(name).parse(value)) << file << ' ' << name;
            }
            ++opened;
        }
    }
    EXPECT_GT(opened, 0);
}

} // namespace kernelarium::test
