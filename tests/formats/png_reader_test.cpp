#include "engine/formats/image/heightmap.hpp"
#include "engine/formats/image/image_file.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "tests/support/command.hpp"

#include <gtest/gtest.h>

namespace kernelarium::test {
namespace {

/// ImageMagick writes each kind of PNG, and says what its pixels are.
class PngKinds : public testing::Test {
protected:
    void SetUp() override {
        if (!is_installed("convert")) {
            GTEST_SKIP() << "this needs ImageMagick";
        }
    }

    Path make(const char* canvas, const char* color_type, const char* depth, const char* interlace) const {
        Path path = scratch / "a.png";
        EXPECT_EQ(run_command({"convert", "-size", "19x11", canvas, "-swirl", "90", "-depth", depth, "-interlace",
                               interlace, "-define", fmt::format("png:color-type={}", color_type), "-define",
                               fmt::format("png:bit-depth={}", depth), path})
                      .status,
                  0);
        return path;
    }

    static std::string expected(const Path& path, const char* depth, const char* channels) {
        return run_command({"convert", path, "-depth", depth, "-endian", "LSB", fmt::format("{}:-", channels)}).output;
    }

    static std::string bytes_of(const auto& values) {
        return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(values[0])};
    }

    const TemporaryFolder scratch;
};

TEST_F(PngKinds, GreyOnesAreHeightmaps) {
    for (const auto& [color_type, depth] :
         {std::pair{"0", "2"}, {"0", "8"}, {"0", "16"}, {"2", "16"}, {"3", "8"}, {"4", "16"}, {"6", "8"}}) {
        for (const char* interlace : {"none", "png"}) {
            const Path path = make("gradient:black-white", color_type, depth, interlace);
            EXPECT_TRUE(bytes_of(read_heightmap(path).levels) == expected(path, "16", "gray"))
                << color_type << ' ' << depth << ' ' << interlace;
        }
    }
}

TEST_F(PngKinds, AllArePictures) {
    for (const char* color_type : {"0", "2", "3", "4", "6"}) {
        const bool is_grey = *color_type == '0' || *color_type == '4';
        const Path path = make(is_grey ? "gradient:#ffff-#0004" : "gradient:#f80f-#04f4", color_type, "8", "png");
        EXPECT_TRUE(bytes_of(read_image(path).pixels) == expected(path, "8", "rgba")) << color_type;
    }
}

} // namespace
} // namespace kernelarium::test
