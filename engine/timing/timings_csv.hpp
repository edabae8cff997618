#pragma once

#include "engine/core/files.hpp"
#include "engine/timing/frame_record.hpp"

#include <fstream>

namespace kernelarium {

/// Writes a row for each frame as the run goes, so that a killed run keeps what it had measured.
class TimingsWriter {
public:
    explicit TimingsWriter(Path path);

    void add(const FrameRecord& record);
    /// Throws if the rows so far could not be written.
    void flush();

    const Path& path() const { return path_; }
    int64_t rows() const { return rows_; }

private:
    Path path_;
    std::ofstream stream_;
    int64_t rows_ = 0;
    double first_start_ = 0;
    double flushed_at_ = 0;
};

} // namespace kernelarium
