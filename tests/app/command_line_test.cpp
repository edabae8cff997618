#include "engine/core/text.hpp"
#include "engine/formats/image/image_file.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "tests/support/command.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace kernelarium::test {

namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

void expect_failure(const CommandResult& result, int status, const std::string& words) {
    EXPECT_EQ(result.status, status) << words;
    EXPECT_THAT(result.errors, HasSubstr(words));
    EXPECT_EQ(result.output, "");
}

} // namespace

TEST(CommandLine, AHeadlessRunNeedsNoDisplayAndWritesEachFile) {
    const TemporaryFolder scratch;
    const CommandResult result =
        run_app({"--set", "count=5000", "particles", "--headless", "--frames", "010", "--size", "200X120", "--seed",
                 "7", "--screenshot", scratch / "a.png", "--timings", scratch / "a.csv", "--stats",
                 scratch / "stats.json", "--save-preset", scratch / "a.toml"},
                {"-u", "DISPLAY"});
    ASSERT_EQ(result.status, 0) << result.errors;

    const Image picture = read_image(scratch / "a.png");
    EXPECT_EQ(std::pair(picture.width, picture.height), std::pair(200, 120));
    const std::string timings = read_file(scratch / "a.csv", 1 << 20);
    EXPECT_THAT(timings,
                testing::StartsWith("frame,time_s,simulation,frame_ms,compute_ms,interop_ms,draw_ms,present_ms"));
    EXPECT_EQ(split(trim(timings), '\n').size(), 11);
    const auto stats = read_json(scratch / "stats.json");
    EXPECT_EQ(stats["frames"], 10);
    EXPECT_EQ(stats["simulation"], "particles");
    EXPECT_GT(stats["alive"], 0);
    for (const char* key : {"device", "renderer", "interop", "mean_frame_ms", "p99_frame_ms"}) {
        EXPECT_TRUE(stats.contains(key)) << key;
    }

    ASSERT_EQ(run_app({"--preset", scratch / "a.toml", "--headless", "--frames", "10", "--size", "200x120",
                       "--screenshot", scratch / "b.png"})
                  .status,
              0);
    EXPECT_TRUE(read_image(scratch / "b.png") == picture);
}

TEST(CommandLine, WrongUsageExitsWithTwoAndNamesTheCause) {
    for (const auto& [arguments, words] : std::map<Words, std::string>{
             {{"--bogus"}, "--bogus"},
             {{"partcles"}, "Choose particles"},
             {{"--size", "100"}, "like 1280x720"},
             {{"--frames", "ten"}, "whole number"},
             {{"--interop", "magic"}, "gl-sharing, external-memory, mapped or copy"},
             {{"--set", "count"}, "NAME=VALUE"},
             {{"--screenshot", "/no/such/folder/a.png"}, "/no/such/folder/a.png"},
             {{"--headless", "--set", "count=0"}, "from 1 to"},
             {{"--headless", "--device", "abacus"}, "no OpenCL device matches 'abacus'"},
             {{"--headless", "--export", "a.docx"}, "export"},
             {{"params"}, "required"},
         }) {
        expect_failure(run_app(arguments), 2, words);
    }
}

TEST(CommandLine, AMissingPartOfTheMachineIsNamedWithItsRemedy) {
    const TemporaryFolder no_drivers;
    expect_failure(run_app({"--headless"}, {"OCL_ICD_VENDORS=" + no_drivers.path().string()}), 1, "pocl-opencl-icd");
    expect_failure(run_app({}, {"-u", "DISPLAY"}), 1, "--headless");
}

TEST(CommandLine, TooOldAGlOrAnUnavailableRouteIsAnError) {
    const TemporaryFolder scratch;
    ASSERT_EQ(run_app({"--headless", "--frames", "0", "--stats", scratch / "stats.json"}).status, 0);
    if (!read_json(scratch / "stats.json")["renderer"].get<std::string>().starts_with("llvmpipe")) {
        GTEST_SKIP() << "this needs Mesa's software renderer, which can play an older one and shares with nothing";
    }
    expect_failure(run_app({"--headless"}, {"MESA_GL_VERSION_OVERRIDE=3.3"}), 1, "OpenGL 4.5 is needed");
    expect_failure(run_app({"--headless", "--interop", "gl-sharing"}), 1, "gl-sharing route is unavailable");
}

TEST(CommandLine, ParamsListsNamesDefaultsAndPresets) {
    const CommandResult result = run_app({"params", "particles"});
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.output, testing::AllOf(HasSubstr("gravity = 9.81 m/s²"), HasSubstr("fountain")));
}

TEST(CommandLine, DevicesTriesEachRouteWithRealData) {
    const TemporaryFolder scratch;
    ASSERT_EQ(run_app({"devices", "--json", scratch / "devices.json"}).status, 0);
    const auto routes = read_json(scratch / "devices.json")["devices"][0]["routes"];
    ASSERT_EQ(routes.size(), 4);
    for (const auto& route : routes) {
        EXPECT_TRUE(route.contains(route["works"] ? "median_ms" : "reason")) << route;
    }
    EXPECT_EQ(routes[3]["works"], true);
}

TEST(CommandLine, BenchRunsWhatItsFilterSelects) {
    const TemporaryFolder scratch;
    const CommandResult result =
        run_app({"bench", "particles/scene", "--set", "count=1000", "--json", scratch / "bench.json"});
    ASSERT_EQ(result.status, 0) << result.errors;
    const auto results = read_json(scratch / "bench.json")["results"];
    ASSERT_EQ(results.size(), 2);
    EXPECT_EQ(results[0]["name"], "particles/scene/step");
    EXPECT_EQ(results[1]["correct"], true);
    EXPECT_THAT(result.output, HasSubstr("| particles/scene/draw"));
    expect_failure(run_app({"bench", "nonsense"}), 2, "nonsense");
}

} // namespace kernelarium::test
