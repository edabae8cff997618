#include "engine/formats/image/heightmap.hpp"
#include "engine/formats/life/files.hpp"
#include "tests/app/running_app.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <csignal>

namespace kernelarium::test {

namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Words = std::vector<std::string>;

class OutputFiles : public testing::Test {
protected:
    void SetUp() override { write_file(scratch / "g.rle", "x = 3, y = 3\nbo$2bo$3o!\n"); }

    Words command(const Words& arguments) const {
        Words words{"env", "-C", scratch.path(), app_path(), "--headless", "--size", "32x32"};
        words.insert(words.end(), arguments.begin(), arguments.end());
        return words;
    }

    void expect_success(const Words& arguments) const {
        const CommandResult result = run_command(command(arguments));
        EXPECT_EQ(result.status, 0) << result.errors;
    }

    std::map<Path, std::string> contents() const {
        std::map<Path, std::string> files;
        for (const Path& file : fs::directory_iterator(scratch.path())) {
            files[file] = read_file(file, 1 << 24);
        }
        return files;
    }

    void expect_refusal(const Words& arguments, const std::string& cause) const {
        const auto before = contents();
        const CommandResult result = run_command(command(arguments));
        EXPECT_EQ(result.status, 2) << cause;
        EXPECT_THAT(result.errors, HasSubstr(cause));
        EXPECT_TRUE(contents() == before) << cause;
    }

    static Words land(Words more) {
        more.insert(more.begin(), {"terrain", "--frames", "0", "--set", "export_size=9", "--set", "detail=2.5"});
        return more;
    }

    bool exists(const char* name) const { return fs::exists(scratch / name); }

    TemporaryFolder scratch;
};

TEST_F(OutputFiles, NeverReplaceAnInput) {
    fs::create_symlink("g.rle", scratch / "soft.png");
    fs::create_hard_link(scratch / "g.rle", scratch / "hard-0007.rle");
    for (const char* option : {"--timings", "--stats", "--trace", "--save-preset"}) {
        expect_refusal({"g.rle", option, "./g.rle"}, "which this run reads");
    }
    expect_refusal({"g.rle", "--screenshot", "soft.png"}, "would replace g.rle");
    expect_refusal({"g.rle", "--frames", "8", "--export", "hard-%04d.rle"}, "would replace g.rle");

    write_file(scratch / "dose 50%.raw", "01234567");
    write_file(scratch / "dose.mhd", "DimSize = 2 2 2\nElementType = MET_UCHAR\nElementDataFile = dose 50%.raw\n");
    expect_refusal({"dose.mhd", "--stats", "dose 50%.raw"}, "which this run reads");
    write_png(scratch / "photo.png", Image{2, 2, std::vector<Rgba>(4)});
    expect_refusal({"sketch", "--open", "photo.png", "--export", "photo.png"}, "which this run reads");
    expect_refusal({"g.rle", "--open", "hard-0007.rle"}, "Leave one of them out");
}

TEST_F(OutputFiles, MayUpdateThePatternOrTheSceneThatWasOpened) {
    expect_success({"g.rle", "--frames", "4", "--export", "g.rle", "--save-scene", "g.kscene"});
    expect_success({"g.kscene", "--frames", "4", "--save-scene", "g.kscene"});
    expect_success({"--open", "g.kscene", "--frames", "4", "--export", "end.rle"});
    EXPECT_EQ(life::read_pattern(scratch / "g.rle").generation, 4);
    EXPECT_EQ(life::read_pattern(scratch / "end.rle").generation, 12);
}

TEST_F(OutputFiles, AreAllWrittenAndNumberedOnlyWhereMeant) {
    expect_success(
        {"g.rle", "--frames", "2", "--export", "a.rle", "--export", "100%done.rle", "--screenshot", "s-%04d.png"});
    EXPECT_TRUE(exists("a.rle") && exists("100%done.rle") && exists("s-0000.png") && exists("s-0001.png"));
    expect_refusal({"g.rle", "--timings", "t-%04d.csv"}, "cannot be numbered");
    expect_refusal({"g.rle", "--stats", "a.json", "--trace", "a.json"}, "two outputs");
}

TEST_F(OutputFiles, KeepEachHeightmapsScale) {
    expect_success(land({"--set", "vertical_scale=100", "--export", "land.png"}));
    expect_success(
        land({"--set", "vertical_scale=200", "--export", "land.r16", "--export", "t.png", "--stats", "t.json"}));
    EXPECT_EQ(read_heightmap(scratch / "land.png").placement->height_range, 100);
    EXPECT_EQ(read_heightmap(scratch / "land.r16").placement->height_range, 200);
    EXPECT_EQ(read_heightmap(scratch / "t.png").placement->height_range, 200);
    EXPECT_EQ(read_json(scratch / "t.json")["simulation"], "terrain");
    expect_refusal({"g.rle", "--stats", "land.json"}, "holds the scale of land.png");
}

TEST_F(OutputFiles, LeaveAUsersFileOfASideFilesNameAlone) {
    write_file(scratch / "run.meta.json", R"({"notes": "mine"})");
    expect_refusal({"g.rle", "--timings", "run.csv"}, "run.meta.json would be replaced");
    write_file(scratch / "mine-normal.png", "painted by hand");
    expect_refusal(land({"--set", "export_maps=true", "--export", "mine.png"}), "mine-normal.png would be replaced");
    for (int run = 0; run < 2; ++run) {
        expect_success(land({"--set", "export_maps=true", "--export", "land.png", "--timings", "land.csv"}));
    }
    for (const char* map : {"land-normal.png", "land-weights.png", "land-color.png"}) {
        const bool is_tagged = read_file(scratch / map, 1 << 20).find("sRGB") != std::string::npos;
        EXPECT_EQ(is_tagged, std::string(map) == "land-color.png") << map;
    }
}

TEST_F(OutputFiles, AreWrittenWhenTheRunStopsAtItsMemoryLimit) {
    const CommandResult result =
        run_command(command({"life", "--set", "edges=unbounded", "--set", "rule=B2/S", "--set", "pattern=2o$2o!",
                             "--set", "memory_limit=0.001", "--set", "generations_per_frame=500", "--frames", "999",
                             "--export", "a.rle", "--stats", "a.json"}));
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.errors, HasSubstr("memory_limit"));
    EXPECT_EQ(read_json(scratch / "a.json")["generation"], life::read_pattern(scratch / "a.rle").generation);
}

TEST_F(OutputFiles, AreWrittenWhenTheDiskRefusesTheTimings) {
    const CommandResult result =
        run_command(command({"g.rle", "--frames", "9", "--timings", "/dev/full", "--export", "a.rle"}));
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.errors, HasSubstr("No space left"));
    EXPECT_EQ(life::read_pattern(scratch / "a.rle").generation, 9);
}

TEST_F(OutputFiles, AreWrittenAfterAHangUp) {
    Process app(command({"g.rle", "--frames", "99999999", "--timings", "t.csv", "--export", "a.rle"}));
    ASSERT_TRUE(eventually([&] { return exists("t.csv") && fs::file_size(scratch / "t.csv") > 200; }));
    kill(app.id(), SIGHUP);
    EXPECT_EQ(app.wait(), 0) << app.errors();
    EXPECT_EQ(life::read_pattern(scratch / "a.rle").cells.population(), 5);
}

TEST_F(OutputFiles, LifeFillsTheWidestPicture) {
    expect_success({"life", "--set", "width=16384", "--set", "height=4", "--set", "zoom=1", "--set", "density=1",
                    "--frames", "0", "--size", "16384x2", "--screenshot", "wide.png"});
    const Image picture = read_image(scratch / "wide.png");
    EXPECT_EQ(std::ranges::count(picture.pixels, picture.at(8000, 1)), 2 * 16384);
}

TEST_F(OutputFiles, CompareRefusesARowOfNoSimulation) {
    const std::string rows = "simulation,frame_ms\nlife,1\nlife,1\nlife,1\n";
    write_file(scratch / "a.csv", rows);
    write_file(scratch / "b.csv", rows + "lief,90\n");
    const CommandResult result = run_app({"compare", scratch / "a.csv", scratch / "b.csv"});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.errors, HasSubstr("'lief'"));
}

} // namespace

} // namespace kernelarium::test
