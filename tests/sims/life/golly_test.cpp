// Compares with bgolly, Golly's command-line program.

#include "engine/core/error.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "engine/sims/life/edit_history.hpp"
#include "tests/sims/life/helpers.hpp"
#include "tests/support/command.hpp"
#include "tests/support/test_scene.hpp"

#include <fmt/core.h>

namespace kernelarium::life {
namespace {

using namespace test;

const Path collection = "/usr/share/golly/Patterns";

std::string reason_in(const std::string& refusal) {
    for (const char* reason : {"topology", "rule", "format", "size"}) {
        if (refusal.find(reason) != std::string::npos) {
            return reason;
        }
    }
    ADD_FAILURE() << refusal;
    return "other";
}

class LifeAgainstGolly : public testing::Test {
protected:
    void SetUp() override {
        if (!is_installed("bgolly") || !exists(collection)) {
            GTEST_SKIP() << "Golly is not installed";
        }
    }

    /// Macrocell output keeps the position, and RLE only the shape.
    PatternFile run_golly(const Path& input, const Rule& rule, int64_t to_generation, bool as_macrocell) {
        const Path output = scratch_ / (as_macrocell ? "out.mc" : "out.rle");
        const char* algorithm = rule.states > 2 ? "Generations" : as_macrocell ? "HashLife" : "QuickLife";
        std::filesystem::remove(output);
        run_command({"bgolly", "-q", "-q", "-a", algorithm, "-m", std::to_string(to_generation), "-o", output, input});
        return read_pattern(output);
    }

    Path save(const PatternFile& file) {
        write_file(scratch_ / "in.rle", [&](std::ostream& stream) { write_rle(stream, file); });
        return scratch_ / "in.rle";
    }

    /// Both open the file, and run it on.
    void expect_same_future(const Path& path, int generations) {
        Parameters params = parameters("life");
        const std::any document = open_pattern(path, params);
        fit_to_pattern(document, params);
        EditHistory history(device(Layout::cpu), params, 1, document);
        history.advance(generations);
        const PatternFile ours = history.copy(history.universe().extent());

        const bool keeps_position = !ours.rule.transitions[0] && !ours.rule.grid;
        const PatternFile golly = run_golly(path, ours.rule, ours.generation, keeps_position);
        EXPECT_EQ(ours.rule.name, golly.rule.name) << path;
        EXPECT_EQ(ours.rule.grid, golly.rule.grid) << path;
        if (keeps_position) {
            EXPECT_EQ(ours.cells.moved(ours.origin - golly.origin), golly.cells) << path << " " << ours.rule.name;
        } else {
            EXPECT_EQ(shape_of(ours.cells), shape_of(golly.cells)) << path << " " << ours.rule.name;
        }
    }

    /// How many files under a folder of Golly's patterns matched, and how many were refused for each reason.
    std::map<std::string, int> check_collection(const Path& folder) {
        std::map<std::string, int> counts;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(collection / folder)) {
            try {
                if (entry.is_regular_file()) {
                    expect_same_future(entry.path(), 100);
                    ++counts["matched"];
                }
            } catch (const InputError& error) {
                ++counts[reason_in(std::string(error.what()).substr(entry.path().string().size()))];
            }
        }
        return counts;
    }

private:
    TemporaryFolder scratch_;
};

std::string random_counts(std::mt19937& random, int first, int last, const std::string& letters) {
    std::string text;
    for (int count = first; count <= last; ++count) {
        if (random() % 5 < 2) {
            text += std::to_string(count);
            text += count > 1 && count < 7 && !letters.empty() ? letters.substr(random() % letters.size()) : "";
        }
    }
    return text;
}

TEST_F(LifeAgainstGolly, RandomSoupsRulesAndEdges) {
    struct Family {
        const char* start;
        int most_neighbours;
        const char* letters;
        const char* end;
        const char* edges;
    };
    const std::vector<Family> families{{"B", 8, "", "", ":T"},   {"B0", 7, "", "", ":P"},  {"B0", 7, "", "8", ""},
                                       {"B", 6, "", "H", ":P"},  {"B0", 3, "", "V", ":T"}, {"B", 8, "aceikn", "", ""},
                                       {"B", 8, "", "/30", ":T"}};
    std::mt19937 random(2024);
    for (const auto& [start, most, letters, end, edges] : families) {
        const std::string births = random_counts(random, 1, most, letters);
        const std::string name = fmt::format("{}{}/S{}{}", start, births, random_counts(random, 0, most, letters), end);
        for (int soup = 0; soup < 3; ++soup) {
            const auto width = static_cast<int>(3 + random() % 300);
            const auto height = static_cast<int>(3 + random() % 200);
            const Rule rule = Rule::parse(*edges != 0 ? fmt::format("{}{}{},{}", name, edges, width, height) : name);
            const Pattern cells = random_cells(rule, {{}, {width, height}}, random());
            expect_same_future(save({rule, cells, {-(width / 2), -(height / 2)}, soup}), 20 + soup * 41);
        }
    }
}

/// One generation of each arrangement of neighbours, so that a wrong letter cannot hide.
TEST_F(LifeAgainstGolly, EveryLetterOfHenselNotation) {
    Pattern cells;
    for (int64_t bit = 0; bit < 512 * 9; ++bit) {
        cells.set({bit / 9 * 6 + bit % 3, bit % 9 / 3}, static_cast<int>(bit / 9 >> bit % 9 & 1));
    }
    for (const char letter : std::string("ceaiknjqrytwz")) {
        const int fewest = 1 + (std::string("ce").find(letter) == std::string::npos ? 1 : 0) +
                           (std::string("jqrytwz").find(letter) != std::string::npos ? 1 : 0) +
                           (std::string("twz").find(letter) != std::string::npos ? 1 : 0);
        std::string name = "B/S";
        for (int count = fewest; count <= 8 - fewest; ++count) {
            name += fmt::format("{}{}", count, letter);
        }
        const Rule rule = Rule::parse(name);
        const PatternFile golly = run_golly(save({rule, cells}), rule, 1, true);
        for (int64_t index = 0; index < 512; ++index) {
            ASSERT_EQ(golly.cells.state(Point{index * 6 + 1, 1} - golly.origin), rule.transitions[index]) << name;
        }
    }
}

TEST_F(LifeAgainstGolly, SomeFilesOfTheCollection) {
    EXPECT_GT(check_collection("Life/Breeders")["matched"], 0);
    EXPECT_GT(check_collection("Life/Methuselahs")["matched"], 0);
    EXPECT_GT(check_collection("Life/Bounded-Grids")["topology"], 0);
    EXPECT_GT(check_collection("Loops")["rule"], 0);
}

/// This takes minutes. Run it with --gtest_also_run_disabled_tests.
TEST_F(LifeAgainstGolly, DISABLED_EveryFileOfTheCollection) {
    const auto counts = check_collection("");
    for (const auto& [outcome, files] : counts) {
        fmt::print("{}: {}\n", outcome, files);
    }
    EXPECT_GT(counts.at("matched"), 200);
}

} // namespace
} // namespace kernelarium::life
