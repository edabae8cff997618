#include "engine/core/text.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "tests/app/running_app.hpp"

#include <gmock/gmock.h>

namespace kernelarium::test {

namespace {

using testing::HasSubstr;
using testing::StartsWith;

class SweepCommand : public testing::Test {
protected:
    CommandResult sweep(std::vector<std::string> words) const {
        words.insert(words.begin(),
                     {app_path(), "sweep", "--size", "64x64", "--frames", "4", "--tier", "cpu", "--csv", csv});
        return run_command(words);
    }

    std::vector<std::string> lines() const {
        const std::string text = read_file(csv, 1 << 20);
        const auto pieces = split(trim(text), '\n');
        return {pieces.begin(), pieces.end()};
    }

    TemporaryFolder scratch;
    Path csv = scratch / "sweep.csv";
};

} // namespace

TEST_F(SweepCommand, WritesARowForEachCombination) {
    const CommandResult result = sweep(
        {"particles", "--over", "count=100, 2000", "--over", "interop=mapped,copy", "--over", "move_particles=16"});
    EXPECT_EQ(result.status, 0) << result.errors;
    EXPECT_THAT(result.errors, HasSubstr("4 of 4"));
    EXPECT_THAT(lines(),
                testing::ElementsAre(StartsWith("count,interop,move_particles,frame_ms,compute_ms,draw_ms,"),
                                     testing::MatchesRegex("100,mapped,16,([0-9.]+,){6}4,"), StartsWith("100,copy,"),
                                     StartsWith("2000,mapped,"), StartsWith("2000,copy,")));
}

TEST_F(SweepCommand, RefusesAWrongNameOrValueBeforeItTimesAnything) {
    for (const auto& [over, cause] : std::map<std::string, std::string>{{"count=100,many", "many"},
                                                                        {"cuont=1", "move_particles"},
                                                                        {"move_particles=48", "power of two"},
                                                                        {"interop=pipe", "mapped"},
                                                                        {"device=99", "no OpenCL device"},
                                                                        {"count", "its values"}}) {
        const CommandResult result = sweep({"particles", "--over", over});
        EXPECT_EQ(result.status, 2) << over;
        EXPECT_THAT(result.errors, HasSubstr(cause));
        EXPECT_FALSE(exists(csv));
    }
}

TEST_F(SweepCommand, GoesOnPastACombinationThatFailsAndKeepsTextAsText) {
    const CommandResult result = sweep({"life", "--over", "rule==1+\"2\",B3/S23"});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(lines(), testing::ElementsAre(testing::_, StartsWith("\"'=1+\"\"2\"\"\",,,"),
                                              testing::MatchesRegex("B3/S23,[0-9].*")));
}

TEST_F(SweepCommand, NeverWritesOverItsInput) {
    csv = scratch / "glider.rle";
    write_file(csv, "x = 3, y = 3\nbo$2bo$3o!\n");
    EXPECT_EQ(sweep({csv, "--over", "order=portable"}).status, 2);
    EXPECT_EQ(lines().back(), "bo$2bo$3o!");
}

} // namespace kernelarium::test
