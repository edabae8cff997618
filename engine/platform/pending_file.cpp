#include "engine/platform/pending_file.hpp"

#include <fmt/core.h>

#include <random>

namespace kernelarium {

namespace fs = std::filesystem;

PendingFile::PendingFile(const Path& path)
    : target_(fs::weakly_canonical(fs::absolute(path))), // Write through a link, not over it.
      temporary_(target_.parent_path() / fmt::format(".kernelarium-{:08x}.tmp", std::random_device{}())) {}

PendingFile::~PendingFile() {
    std::error_code ignored;
    fs::remove(temporary_, ignored);
}

void PendingFile::commit() {
    if (fs::exists(target_)) {
        std::error_code unsupported;                                                 // As on a memory stick.
        fs::permissions(temporary_, fs::status(target_).permissions(), unsupported); // A private file stays private.
    }
    fs::rename(temporary_, target_);
}

} // namespace kernelarium
