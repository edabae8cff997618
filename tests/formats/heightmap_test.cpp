#include "engine/formats/image/heightmap.hpp"
#include "engine/formats/image/image_file.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "tests/support/refusal.hpp"

namespace kernelarium::test {

namespace {

class HeightmapFiles : public testing::Test {
protected:
    auto reading(const char* name) const {
        return [path = scratch / name] { read_heightmap(path); };
    }

    std::string bytes_of(const char* name) const { return read_file(scratch / name, 1 << 20); }

    const TemporaryFolder scratch;
    const Heightmap oblong{{3, 2}, {0, 0x0102, 65535, 256, 255, 40000}, {{123.4, 0.3, {-1e7 - 0.1, 5}}}};
};

TEST_F(HeightmapFiles, ComeBackWithTheirPlacement) {
    for (const char* name : {"a.png", "b.r16", "C.R16", "d.e.PNG"}) {
        write_heightmap(scratch / name, oblong);
        EXPECT_EQ(read_heightmap(scratch / name), oblong) << name;
    }
    EXPECT_EQ(bytes_of("b.r16").substr(0, 6), std::string("\0\0\x02\x01\xff\xff", 6));
}

TEST_F(HeightmapFiles, NeedNoDescriptionIfSquare) {
    write_file(scratch / "a.r16", "aabbccdd");
    write_file(scratch / "a.json", R"({"width": 4, "from": "another program"})");
    EXPECT_EQ(read_heightmap(scratch / "a.r16"), (Heightmap{{2, 2}, {0x6161, 0x6262, 0x6363, 0x6464}}));
}

TEST_F(HeightmapFiles, StretchEightBitsOverTheWholeRange) {
    write_png(scratch / "a.png", {2, 2, {{0, 0, 0, 255}, {255, 255, 255, 255}, {1, 1, 1, 0}, {128, 128, 128, 9}}});
    EXPECT_THAT(read_heightmap(scratch / "a.png").levels, testing::ElementsAre(0, 65535, 257, 32896));
}

TEST_F(HeightmapFiles, TakeADescriptionThatWindowsHasSaved) {
    write_heightmap(scratch / "a.png", oblong);
    write_file(scratch / "a.json", "\xef\xbb\xbf\r\n" + bytes_of("a.json") + "\r\n");
    EXPECT_EQ(read_heightmap(scratch / "a.png"), oblong);
}

TEST_F(HeightmapFiles, TakeADescriptionTypedByHand) {
    write_file(scratch / "a.r16", "aabbccddeeff");
    write_file(scratch / "a.json", R"({"width": 2, "height": 3, "min_height": 100, "max_height": 900, "spacing": 30,
                                       "origin_x": 0, "origin_z": -5})");
    const Heightmap map = read_heightmap(scratch / "a.r16");
    EXPECT_EQ(map.size, glm::ivec2(2, 3));
    EXPECT_EQ(map.placement, (Heightmap::Placement{800, 30, {0, -5}, 100}));

    write_file(scratch / "a.json", "{\"Width\":\u00a03, \"Height\": 2}");
    EXPECT_EQ(read_heightmap(scratch / "a.r16").size, glm::ivec2(3, 2));
    write_file(scratch / "a.json", R"({"width": 3, "height": 2, "maxHeight": 50})");
    EXPECT_EQ(read_heightmap(scratch / "a.r16").placement->height_range, 50);
    write_file(scratch / "a.json", R"({"width": 3, "height": 2,})");
    EXPECT_THAT(reading("a.r16"), is_refused_with("a.json is damaged"));
    write_file(scratch / "a.json", R"({"min_height": 3})");
    EXPECT_THAT(reading("a.r16"), is_refused_with("needs a max_height"));
}

TEST_F(HeightmapFiles, NeverReplaceADescriptionTypedByHand) {
    write_file(scratch / "a.json", R"({"max_height": 9})");
    write_heightmap(scratch / "a.png", oblong);
    EXPECT_EQ(read_heightmap(scratch / "a.png"), oblong);
    EXPECT_EQ(bytes_of("a.json"), R"({"max_height": 9})");
}

TEST_F(HeightmapFiles, AreRefusedWithTheCause) {
    write_png(scratch / "photo.png", {2, 2, {{9, 9, 9, 255}, {9, 9, 9, 255}, {9, 9, 9, 255}, {9, 10, 9, 255}}});
    EXPECT_THAT(reading("photo.png"), is_refused_with("column 1 of row 1"));
    write_file(scratch / "text.png", "not a picture");
    EXPECT_THAT(reading("text.png"), is_refused_with("not a PNG"));
    write_file(scratch / "odd.r16", "1234567890");
    EXPECT_THAT(reading("odd.r16"), is_refused_with("not a square"));
    write_file(scratch / "empty.r16", "");
    EXPECT_THAT(reading("empty.r16"), is_refused_with("from 2 to"));
    write_png(scratch / "wide.png", {20000, 2, std::vector<Rgba>(40000)});
    EXPECT_THAT(reading("wide.png"), is_refused_with("20000x2"));

    write_heightmap(scratch / "a.png", oblong);
    write_file(scratch / "cut.png", bytes_of("a.png").substr(0, 48));
    EXPECT_THAT(reading("cut.png"), is_refused_with("damaged"));
    write_file(scratch / "a.r16", "aabbccdd");
    EXPECT_THAT(reading("a.r16"), is_refused_with("describes 3x2"));
    write_file(scratch / "a.json", bytes_of("a.json").substr(0, 60));
    EXPECT_THAT(reading("a.png"), is_refused_with("a.json is damaged"));
}

TEST_F(HeightmapFiles, NeverReplaceAnotherKindOfJson) {
    write_file(scratch / "a.json", "{}");
    write_heightmap(scratch / "a.png", oblong);
    EXPECT_EQ(read_heightmap(scratch / "a.png"), oblong);
    EXPECT_EQ(bytes_of("a.json"), "{}");

    write_file(scratch / "a.r16.json", "{}");
    EXPECT_THAT([&] { write_heightmap(scratch / "a.r16", oblong); }, is_refused_with("a.r16.json would be replaced"));
    EXPECT_FALSE(std::filesystem::exists(scratch / "a.r16"));
}

} // namespace

} // namespace kernelarium::test
