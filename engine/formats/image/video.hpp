#pragma once

#include "engine/formats/image/image_file.hpp"
#include "engine/platform/pending_file.hpp"
#include "engine/platform/process.hpp"

#include <glm/vec2.hpp>

namespace kernelarium {

/// Pipes pictures to ffmpeg, sixty to a second of video. The file appears only when finish() succeeds.
class VideoWriter {
public:
    /// ".mp4", ".webm" and ".gif"
    static std::vector<std::string> extensions();

    /// Throws InputError if `path` has another extension or cannot be written.
    static void require_possible(const Path& path);

    VideoWriter(const Path& path, glm::ivec2 size);

    /// `picture` has the video's size.
    void add(const Image& picture);
    void finish();

    const Path& path() const { return path_; }
    glm::ivec2 size() const { return size_; }
    int64_t frames() const { return frames_; }

private:
    [[noreturn]] void report_failure();

    Path path_;
    glm::ivec2 size_;
    int64_t frames_ = 0;
    PendingFile file_;
    Process ffmpeg_;
};

} // namespace kernelarium
