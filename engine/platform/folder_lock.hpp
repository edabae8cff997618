#pragma once

#include "engine/platform/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace kernelarium {

/// Marks a folder as in use, until this object or its process ends in any way.
class FolderLock {
public:
    explicit FolderLock(const Path& folder)
        : descriptor_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)),
          is_taken_(flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {}
    ~FolderLock() { close(descriptor_); }
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

    /// Whether another had it first.
    bool is_taken() const { return is_taken_; }

private:
    int descriptor_;
    bool is_taken_;
};

} // namespace kernelarium
