#pragma once

#include "engine/platform/files.hpp"

#include <fstream>

namespace kernelarium {

/// A file that is written as a run goes, in whole entries a few times a second, so that a killed run leaves it usable.
class GrowingFile {
public:
    GrowingFile(Path path, std::string_view opening);
    ~GrowingFile() { stream_ << waiting_; }
    GrowingFile(const GrowingFile&) = delete;
    GrowingFile& operator=(const GrowingFile&) = delete;

    /// These throw if the disk refuses.
    void add(std::string_view entry);
    void flush();

    const Path& path() const { return path_; }

private:
    Path path_;
    std::ofstream stream_;
    std::string waiting_;
    double flushed_at_ = 0;
};

} // namespace kernelarium
