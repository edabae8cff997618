#include "engine/formats/image/image_file.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "tests/support/command.hpp"

#include <gtest/gtest.h>

namespace kernelarium::test {
namespace {

/// A JPEG segment of big-endian EXIF data whose one entry is the orientation.
std::string exif_segment(char orientation) {
    using namespace std::string_literals;
    return "\xff\xe1\0\x22"s + "Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + orientation +
           std::string(6, '\0');
}

TEST(Images, APhotoIsTurnedAsImageMagickTurnsIt) {
    if (!is_installed("convert")) {
        GTEST_SKIP() << "this needs ImageMagick";
    }
    const TemporaryFolder scratch;
    run_command({"convert", "-size", "24x16", "xc:black", "-fill", "white", "-draw", "rectangle 0,0 7,7",
                 scratch / "plain.jpg"});
    const std::string plain = read_file(scratch / "plain.jpg", 1 << 20);
    for (char orientation = 1; orientation <= 8; ++orientation) {
        write_file(scratch / "photo.jpg", plain.substr(0, 2) + exif_segment(orientation) + plain.substr(2));
        run_command({"convert", scratch / "photo.jpg", "-auto-orient", scratch / "upright.png"});
        const Image photo = read_image(scratch / "photo.jpg");
        EXPECT_EQ(photo.width, orientation < 5 ? 24 : 16);
        EXPECT_TRUE(photo == read_image(scratch / "upright.png")) << int{orientation};
    }
}

} // namespace
} // namespace kernelarium::test
