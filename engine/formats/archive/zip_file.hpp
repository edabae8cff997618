#pragma once

#include "engine/platform/files.hpp"

#include <map>
#include <vector>

namespace kernelarium {

/// The files in a zip archive, by name.
using ZipEntries = std::map<std::string, std::vector<std::byte>>;

/// Uncompressed, which is as fast as the disk. An earlier file stays whole if this fails.
void write_zip(const Path& path, const ZipEntries& entries);

/// The uncompressed entries that `is_wanted` accepts. Throws InputError if the file is cut short or fails a checksum.
ZipEntries read_zip(const Path& path, const std::function<bool(const std::string& name)>& is_wanted);

} // namespace kernelarium
