#include "engine/platform/temporary_folder.hpp"
#include "engine/timing/run.hpp"
#include "tests/app/running_app.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <csignal>
#include <utility>

namespace kernelarium::test {

namespace {

using testing::HasSubstr;

void write_run(const Path& path, double compute_ms) {
    std::string text(timings_header);
    for (int frame = 0; frame < 50; ++frame) {
        const double seconds = (compute_ms + frame % 3 * 0.01) / 1000;
        text += format_timings_row({frame, "life", 1, 0, seconds + 0.01, {{"kernel", Stage::compute, 0, seconds}}}, {});
    }
    write_file(path, text);
}

} // namespace

TEST(Recording, DescribesItselfAndCompareNotesWhatDiffers) {
    const TemporaryFolder scratch;
    for (const std::string count : {"1000", "2000"}) {
        ASSERT_EQ(run_command({app_path(), "--headless", "--frames", "12", "--size", "64x64", "--seed", "3", "--set",
                               "count=" + count, "--timings", scratch / (count + ".csv"), "--stats",
                               scratch / (count + ".json")})
                      .status,
                  0);
    }
    const auto description = nlohmann::json::parse(read_file(scratch / "1000.meta.json", 1 << 20));
    for (const char* key : {"format", "device", "driver", "gl_version", "interop", "vsync", "size", "changes"}) {
        EXPECT_TRUE(description.contains(key)) << key;
    }
    EXPECT_EQ(description["seed"], 3);
    EXPECT_EQ(description["summary"]["particles"]["frames"], 12);
    EXPECT_TRUE(description["summary"]["particles"]["present_ms"].is_null());

    const CommandResult result = run_command({app_path(), "compare", scratch / "1000.csv", scratch / "2000.csv"});
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.output, HasSubstr("parameters.count was 1000 and is 2000"));
    EXPECT_GT(kernelarium::Run::read(scratch / "2000.csv").kernel_ms_per_step["particles"]["move_particles"], 0);
}

TEST(Recording, AKilledRunKeepsItsRows) {
    const TemporaryFolder scratch;
    Process app({app_path(), "--headless", "--seconds", "1000", "--size", "64x64", "--set", "count=1000", "--timings",
                 scratch / "run.csv"});
    const auto is_between_writes = [&, earlier = uintmax_t{0}]() mutable {
        const uintmax_t size = exists(scratch / "run.csv") ? file_size(scratch / "run.csv") : 0;
        return std::exchange(earlier, size) == size && size > 1000;
    };
    ASSERT_TRUE(eventually(is_between_writes));
    kill(app.id(), SIGKILL);
    EXPECT_NE(app.wait(), 0);
    EXPECT_FALSE(read_timings(scratch / "run.csv").simulations.at("particles").empty());
    EXPECT_TRUE(read_file(scratch / "run.csv", 1 << 28).ends_with(",1\n"));
    EXPECT_TRUE(nlohmann::json::parse(read_file(scratch / "run.meta.json", 1 << 20))["summary"].is_null());
}

TEST(Compare, FailsOnlyOnARegressionAboveTheLimit) {
    const TemporaryFolder scratch;
    write_run(scratch / "quick.csv", 4);
    write_run(scratch / "slow.csv", 5);
    const auto compare = [&](const char* before, const char* after, const char* limit) {
        return run_command({app_path(), "compare", scratch / before, scratch / after, "--fail-above", limit});
    };
    EXPECT_EQ(compare("quick.csv", "slow.csv", "10%").status, 1);
    EXPECT_THAT(compare("quick.csv", "slow.csv", "10").errors, HasSubstr("life compute is 24.9% slower"));
    EXPECT_EQ(compare("quick.csv", "slow.csv", "30").status, 0);
    EXPECT_EQ(compare("slow.csv", "quick.csv", "0").status, 0);
    EXPECT_EQ(compare("quick.csv", "missing.csv", "10").status, 2);
}

} // namespace kernelarium::test
