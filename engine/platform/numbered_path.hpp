#pragma once

#include "engine/platform/files.hpp"

namespace kernelarium {

/// A sequence of files: frame 7 of "dust-%04d.ply" or "dust-####.ply" is "dust-0007.ply".
struct NumberedPath {
    /// Nothing if the file's name has no such pattern.
    static std::optional<NumberedPath> from(const Path& path);

    Path at(int64_t frame) const;
    /// The frame that a file's name starts like, whatever follows the number.
    std::optional<int64_t> frame_in(const Path& path) const;

    Path folder;
    std::string prefix;
    std::string suffix;
    size_t digits = 0;
};

} // namespace kernelarium
