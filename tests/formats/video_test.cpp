#include "engine/formats/image/video.hpp"

#include "engine/platform/temporary_folder.hpp"
#include "tests/support/command.hpp"
#include "tests/support/refusal.hpp"

namespace kernelarium::test {

namespace {

constexpr glm::ivec2 size{33, 17};
constexpr int frames = 12;

Rgba color_of(int frame) {
    return {static_cast<uint8_t>(20 * frame), 180, 40, 255};
}

void write_video(const Path& path) {
    VideoWriter video(path, size);
    for (int frame = 0; frame < frames; ++frame) {
        video.add({size.x, size.y, std::vector(static_cast<size_t>(size.x) * size.y, color_of(frame))});
    }
    video.finish();
}

/// One pixel of each frame.
std::string decode(const Path& path) {
    return run_command({"ffmpeg", "-v", "error", "-i", "file:" + path.string(), "-vf", "format=rgb24,crop=1:1:4:4",
                        "-fps_mode", "passthrough", "-f", "rawvideo", "-"})
        .output;
}

class Video : public testing::Test {
protected:
    void SetUp() override {
        if (!is_installed("ffmpeg")) {
            GTEST_SKIP() << "this needs ffmpeg";
        }
    }

    TemporaryFolder scratch_;
};

} // namespace

TEST_F(Video, HasEachFrameInItsColoursAtOddSizesAndUnderAnyName) {
    for (const std::string& extension : VideoWriter::extensions()) {
        const Path path = scratch_ / ("-y pipe:$(id); 'é'" + extension);
        write_video(path);
        const int stride = extension == ".gif" ? 2 : 1;
        const std::string pixels = decode(path);
        ASSERT_EQ(pixels.size(), 3 * frames / stride) << extension;
        for (size_t i = 0; i < pixels.size() / 3; ++i) {
            const Rgba wanted = color_of(static_cast<int>(i) * stride);
            EXPECT_NEAR(static_cast<uint8_t>(pixels[3 * i]), wanted.r, 6) << extension << i;
            EXPECT_NEAR(static_cast<uint8_t>(pixels[3 * i + 1]), wanted.g, 6) << extension << i;
            EXPECT_NEAR(static_cast<uint8_t>(pixels[3 * i + 2]), wanted.b, 6) << extension << i;
        }
    }
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch_.path()), {}), 3);
}

TEST_F(Video, ThatFailsOrIsAbandonedLeavesTheEarlierFile) {
    write_file(scratch_ / "a.mp4", "earlier");
    EXPECT_THAT([&] { VideoWriter(scratch_ / "a.mp4", size).finish(); }, is_refused_with("no frame"));
    {
        VideoWriter video(scratch_ / "a.mp4", {0, 0});
        EXPECT_THAT(([&] {
                        video.add({1, 1, {Rgba{}}});
                        video.finish();
                    }),
                    testing::ThrowsMessage<Error>(testing::HasSubstr("ffmpeg could not write")));
    }
    EXPECT_EQ(read_file(scratch_ / "a.mp4", 100), "earlier");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch_.path()), {}), 1);
    EXPECT_THAT([&] { VideoWriter::require_possible(scratch_ / "a.avi"); }, is_refused_with(".mp4, .webm or .gif"));
}

} // namespace kernelarium::test
