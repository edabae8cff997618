#pragma once

// What the readers of volumes share.

#include "engine/formats/volume/volume.hpp"

namespace kernelarium {

/// The text at the start of a file, a line at a time, without a byte-order mark, line ends or blanks at either end.
class HeaderLines {
public:
    explicit HeaderLines(const Path& path);

    /// False at the end of the file. Throws InputError if the header goes on for too long to be one.
    bool next(std::string_view& line);
    /// Where the next line, or the data, starts.
    size_t offset() const { return offset_; }

private:
    Path path_;
    std::string text_;
    size_t offset_ = 0;
};

/// Where a volume's samples are.
struct Payload {
    static constexpr int64_t at_the_end = -1;

    Path file;
    size_t offset = 0;
    size_t skipped_lines = 0;  ///< After the offset.
    int64_t skipped_bytes = 0; ///< After those, and after inflating; or `at_the_end`.
    bool compressed = false;   ///< With gzip or zlib.
};

/// The file that a header names, which is relative to the header.
Path data_file_beside(const Path& header, std::string_view name);
/// Throws InputError if a header names a list or a numbered series there.
void require_one_data_file(const Path& header, std::string_view name);

[[noreturn]] void refuse_sample_type(const Path& header, std::string_view name);

/// The length of the samples. Throws InputError if the sizes or the axes that `header` gives are impossible.
size_t checked_bytes(const Path& header, const VolumeLayout& layout);

/// Takes no more memory than the data file can really fill.
Volume read_samples(const Path& header, const VolumeLayout& layout, const Payload& payload);

} // namespace kernelarium
