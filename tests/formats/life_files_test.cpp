#include "engine/platform/temporary_folder.hpp"
#include "tests/sims/life/helpers.hpp"
#include "tests/support/deflated.hpp"
#include "tests/support/refusal.hpp"

#include <fmt/core.h>

#include <sstream>

namespace kernelarium::life {
namespace {

using namespace test;

Pattern glider() {
    Pattern cells;
    for (const Point cell : {Point{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}) {
        cells.set(cell, 1);
    }
    return cells;
}

std::string as_rle(const PatternFile& file) {
    std::ostringstream text;
    write_rle(text, file);
    return text.str();
}

TEST(LifeFiles, GiveTheSameGliderHoweverItIsWritten) {
    for (const char* text : {
             "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
             "\xef\xbb\xbf#N Glider\r\n#C A comment\r\n\r\nx=3,y=3\r\nbo$2bo$3o!\r\nText after the end: 5o$\r\n",
             "  X = 3 , Y = 3 , Rule = 23/3 \rbo$2\rbo$\r#C inside\r3o!",
             "x = 0, y = 0, rule = b3/s23\n.A$2.A$3A",
             "#r 23/3\nx = 3, y = 3\nbob$bbo$3x$!",
             "bo$2bo$3o!",
             "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
             "x=3,y=3 bo$2bo$\n3o!",
             "x\u00a0=\u00a03,\u00a0y\u00a0=\u00a03\n\u200bbo$2bo$3o!",
             "!Name: Glider\n.#.\n..#\n###\n",
             "#Life 1.05\n#P\n.#\n..#\n###\n",
             "#####\n!Name: Glider\n.O.\n..O\nOOO\n#\n",
             "!Name: Glider\n!\n.O.\n..O\nOOO\n",
             "\n.*\r\n..*  \r\n***",
             " *\n  *\n***\n",
             "#Life 1.05\n#D A glider\n#N\n#P\n.*\n..*\n#P 0 2\n***\n",
             "#Life 1.06\n1 0\n2\t1\n\n0 2\n1 2\n+2  2\n",
         }) {
        const PatternFile file = parse_pattern(text);
        EXPECT_EQ(file.cells.moved(file.origin), glider()) << text;
        EXPECT_EQ(file.rule.name, "B3/S23") << text;
    }
}

TEST(LifeFiles, TakeHashesAsCellsOrSayWhyNot) {
    EXPECT_EQ(cells_of("!Name: block\n##\n##\n"), cells_of("2o$2o!"));
    EXPECT_EQ(cells_of("##\n##"), cells_of("2o$2o!"));
    EXPECT_THAT([] { cells_of("!\nO.O\n#.#\n"); }, is_refused_with("a comment or a row"));
}

TEST(LifeFiles, PutAPatternOfNoStatedSizeInAGridsCorner) {
    EXPECT_EQ(parse_pattern("x = 0, y = 0, rule = B3/S23:P9,6\n3o!").origin, (Point{-4, -3}));
    EXPECT_EQ(parse_pattern("x = 3, y = 1, rule = B3/S23:P9,6\n3o!").origin, (Point{-1, 0}));
}

TEST(LifeFiles, KeepCountsThatWrapOverALineEnd) {
    EXPECT_EQ(cells_of("x = 0, y = 0\no1\n2$2\r\n00o!").bounds(), (Box{{0, 0}, {200, 13}}));
}

TEST(LifeFiles, KeepBlankRowsOfPlaintext) {
    EXPECT_EQ(cells_of("!\nO\n\n\n.O\n\n").bounds(), (Box{{0, 0}, {2, 4}}));
}

TEST(LifeFiles, ReadPositionAndGeneration) {
    const PatternFile file = parse_pattern("#C first\n#CXRLE Pos=-5,-1377 Gen=3480106827776\nx = 1, y = 1\no!");
    EXPECT_EQ(file.origin, (Point{-5, -1377}));
    EXPECT_EQ(file.generation, 3480106827776);
}

TEST(LifeFiles, CentreAPatternWithNoPositionInItsGrid) {
    EXPECT_EQ(parse_pattern("x = 5, y = 3, rule = B3/S23:P9,9\no!").origin, (Point{-2, -1}));
}

TEST(LifeFiles, ReadBothKindsOfMacrocell) {
    const PatternFile bits = parse_pattern("[M2] (golly 2.0)\n#R B36/S23\n#G 12\n.*$..*$***$\n4 0 0 0 1\n");
    EXPECT_EQ(bits.cells.moved(bits.origin), glider().moved({0, 1}));
    EXPECT_EQ(bits.rule.name, "B36/S23");
    EXPECT_EQ(bits.generation, 12);
    EXPECT_EQ(parse_pattern("[M2]\n#R /2/3\n1 0 1 2 0\n2 0 0 0 1\n").cells, cells_of("x=2,y=2,rule=/2/3\n.A$B!"));
}

TEST(LifeFiles, SurviveARoundTripThroughRle) {
    for (const char* name : {"B3/S23", "B2-a/S12:T400,300", "345/2/4", "2/13/256V"}) {
        const Rule rule = Rule::parse(name);
        PatternFile file{rule, random_cells(rule, {{-140, -7}, {135, 131}}, 1), {9, -4}, 77};
        file.cells.erase({{-200, 20}, {200, 24}});
        const std::string text = as_rle(file);
        const PatternFile read = parse_pattern(text);
        EXPECT_EQ(read.cells.moved(read.origin), file.cells.moved(file.origin)) << name;
        EXPECT_EQ(as_rle(read), text) << name;
    }
}

TEST(LifeFiles, WriteRleAsGollyDoes) {
    EXPECT_EQ(as_rle({.cells = glider(), .origin = {4, -2}, .generation = 8}),
              "#CXRLE Pos=4,-2 Gen=8\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    EXPECT_EQ(as_rle({}), "#CXRLE Pos=0,0 Gen=0\nx = 0, y = 0, rule = B3/S23\n!\n");
    EXPECT_TRUE(as_rle(parse_pattern("1000o500$o!")).ends_with("\n1000o500$o!\n"));
}

TEST(LifeFiles, AreUnzippedByContentRatherThanByName) {
    const TemporaryFolder scratch;
    const std::string text = as_rle({.cells = glider()});
    write_file(scratch / "plain.rle.gz", text);
    write_file(scratch / "zipped.rle", deflated(text, true));
    EXPECT_EQ(read_pattern(scratch / "plain.rle.gz").cells, glider());
    EXPECT_EQ(read_pattern(scratch / "zipped.rle").cells, glider());

    std::filesystem::resize_file(scratch / "zipped.rle", std::filesystem::file_size(scratch / "zipped.rle") - 5);
    EXPECT_THAT([&] { read_pattern(scratch / "zipped.rle"); }, is_refused_with("cut short"));
    EXPECT_THAT([&] { read_pattern(scratch / "missing.rle"); }, is_refused_with("missing.rle: No such file"));
}

TEST(LifeFiles, RefuseBadInputWithItsLineAndCause) {
    std::string full_quadtree = "[M2]\n*$\n";
    for (int level = 4; level <= 30; ++level) {
        full_quadtree += fmt::format("{0} {1} {1} {1} {1}\n", level, level - 3);
    }
    const std::vector<std::pair<std::string, const char*>> refusals{
        {"", "no pattern"},
        {"Dear reader", "not RLE"},
        {"#MCell 4.00\n#GAME Life\n", "MCell"},
        {"x = 3, y = 3\nbo$2b", "cut short"},
        {"x = 3, y = 3\nbo$\n2b?$3o!", "line 3: '?' is not"},
        {"x = 3, y = 3\nbB!", "state 2"},
        {"x = 3\no!", "y must be"},
        {"#C\nx = 1, y = 1, rule = WireWorld\no!", "line 2: cannot run the rule 'WireWorld'"},
        {"x = 1000000000000, y = 1\no!", "over the limit"},
        {"x = 1, y = 1\n1000000000000o!", "over the limit"},
        {"x = 1, y = 1\n60000000000o!", "over the limit"},
        {"x = 1, y = 1\n60000000000$60000000000$o!", "over the limit"},
        {"#Life 1.06\n0 0\n1000000000000 0\n", "line 3: the pattern's size"},
        {".O.\n.Q.\n", "line 2: expected"},
        {"[M2]\n#R /2/3\n1 2 1 2 0\n#R B3/S23\n", "state 2"},
        {full_quadtree, "over the limit"},
        {"[M2]\n*$\n4 0 0 0 2\n", "not an earlier node"},
        {"[M2]\n*$\n.*$\n4 0 0 0 1\n", "cut short"},
    };
    for (const auto& refusal : refusals) {
        EXPECT_THAT([&] { parse_pattern(refusal.first); }, is_refused_with(refusal.second)) << refusal.first;
    }
}

TEST(LifeFiles, CountEachTileOnceAgainstTheLimit) {
    constexpr size_t room = 40 * Pattern::tile_bytes(1);
    std::string text = "#Life 1.06\n";
    Pattern cells;
    for (int i = 0; i < 400; ++i) {
        const Point cell = corner_of({i * 3 % 8 - 4, i % 5 * 2 - 4}) + Point{i / 40, 127};
        text += fmt::format("{} {}\n", cell.x, cell.y);
        cells.set(cell, 1);
    }
    EXPECT_EQ(parse_pattern(text, room).cells, cells);
    EXPECT_THAT([&] { parse_pattern(text + "0 128\n", room); }, is_refused_with("over the limit"));
    EXPECT_EQ(parse_pattern("5120o$5120o!", room).cells.population(), 10240);
    EXPECT_THAT([&] { parse_pattern("5120o$b5120o!", room); }, is_refused_with("over the limit"));
}

TEST(LifePattern, MovesCropsAndPastesCellByCell) {
    const Rule rule = Rule::parse("345/2/6");
    const Box box{{-130, 100}, {20, 140}};
    const Box kept{{-129, 101}, {3, 129}};
    const Point offset{-77, 300};
    const Pattern cells = random_cells(rule, box, 2);
    const Pattern under = random_cells(rule, box.moved(offset), 3);
    Pattern pasted = under;
    pasted.paste(cells.cropped(kept), offset);
    for (int64_t y = box.low.y; y < box.high.y; ++y) {
        for (int64_t x = box.low.x; x < box.high.x; ++x) {
            const int over = kept.contains(Point{x, y}) ? cells.state({x, y}) : 0;
            ASSERT_EQ(pasted.state(Point{x, y} + offset), over != 0 ? over : under.state(Point{x, y} + offset));
        }
    }
}

} // namespace
} // namespace kernelarium::life
