#include "engine/formats/image/video.hpp"

#include "engine/core/progress.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <array>

namespace kernelarium {

namespace {

struct Format {
    std::string_view extension;
    std::string_view options;
    bool is_yuv;
};

// A GIF cannot show 60 frames a second. Its palettes are per frame, as one for all would need them all in memory,
// and come from a small copy, which is quicker.
constexpr std::array formats{
    Format{".mp4", "-f mp4 -c:v libx264 -preset veryfast -crf 18 -movflags +faststart", true},
    Format{".webm", "-f webm -c:v libvpx-vp9 -deadline realtime -cpu-used 7 -row-mt 1 -crf 24 -b:v 0", true},
    Format{".gif",
           "-f gif -vf fps=30:eof_action=pass,split[a][b];[a]scale=192:108:flags=neighbor,"
           "palettegen=stats_mode=single[p];[b][p]paletteuse=new=1",
           false},
};

// Players want even sides, and guess the colours wrongly unless they are told.
constexpr std::string_view yuv_options =
    "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -pix_fmt yuv420p -color_range tv "
    "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";

std::vector<std::string> ffmpeg_command(const Path& path, glm::ivec2 size, const Path& output) {
    VideoWriter::require_possible(path);
    const auto* format = std::ranges::find(formats, extension_of(path), &Format::extension);
    const std::string options =
        fmt::format("ffmpeg -v error -xerror -f rawvideo -pix_fmt rgb0 -s {}x{} -framerate 60 -i pipe:0 {} {}", size.x,
                    size.y, format->options, format->is_yuv ? yuv_options : "");
    const auto pieces = split(trim(options), ' ');
    std::vector<std::string> words(pieces.begin(), pieces.end());
    words.push_back("file:" + output.string()); // So that no part of the name is taken for a protocol.
    return words;
}

} // namespace

std::vector<std::string> VideoWriter::extensions() {
    std::vector<std::string> all(formats.size());
    std::ranges::transform(formats, all.begin(), &Format::extension);
    return all;
}

void VideoWriter::require_possible(const Path& path) {
    if (std::ranges::count(extensions(), extension_of(path)) == 0 || is_stream(path)) {
        throw InputError("cannot write a video to {}: name a file that ends in {}", path.string(),
                         list_alternatives(extensions()));
    }
    require_writable(path);
}

VideoWriter::VideoWriter(const Path& path, glm::ivec2 size)
    : path_(path), size_(size), file_(path), ffmpeg_(ffmpeg_command(path, size, file_.temporary())) {}

void VideoWriter::add(const Image& picture) {
    if (!ffmpeg_.write(std::as_bytes(std::span(picture.pixels)))) {
        report_failure();
    }
    ++frames_;
}

void VideoWriter::finish() {
    if (frames_ == 0) {
        throw InputError("{} was not written, because no frame was recorded", path_.string());
    }
    // Some versions report a full disk and still exit with 0.
    if (ffmpeg_.wait(describe_writing(path_)) != 0 || !ffmpeg_.errors().empty()) {
        report_failure();
    }
    file_.commit();
}

void VideoWriter::report_failure() {
    const int status = ffmpeg_.wait();
    const std::string errors = ffmpeg_.errors();
    throw Error("ffmpeg could not write {} (status {}): {}", path_.string(), status, split(errors, '\n').front());
}

} // namespace kernelarium
