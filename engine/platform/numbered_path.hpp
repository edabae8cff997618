#pragma once

#include "engine/platform/files.hpp"

#include <cstdint>
#include <optional>

namespace kernelarium {

/// One file of a sequence: frame 7 of "dust-%04d.ply" or "dust-####.ply" is "dust-0007.ply".
/// Nothing if the file's name has no such pattern.
std::optional<Path> numbered_path(const Path& pattern, int64_t frame);

} // namespace kernelarium
