#pragma once

#include "engine/platform/files.hpp"

namespace kernelarium {

/// A temporary name beside a file, to write under. The file is replaced by commit(), or else stays as it was.
class PendingFile {
public:
    explicit PendingFile(const Path& path);
    ~PendingFile();
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    const Path& temporary() const { return temporary_; }
    void commit();

private:
    Path target_;
    Path temporary_;
};

} // namespace kernelarium
