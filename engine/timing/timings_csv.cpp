#include "engine/timing/timings_csv.hpp"

#include "engine/core/clock.hpp"
#include "engine/core/error.hpp"

#include <cstring>

namespace kernelarium {

namespace {

constexpr double seconds_between_flushes = 0.25;

} // namespace

TimingsWriter::TimingsWriter(Path path) : path_(std::move(path)), stream_(open_for_writing(path_)) {
    stream_ << "frame,time_s,simulation,frame_ms,compute_ms,interop_ms,draw_ms,present_ms,steps\n";
    flush();
}

void TimingsWriter::add(const FrameRecord& record) {
    if (rows_ == 0) {
        first_start_ = record.start;
    }
    std::string row =
        fmt::format("{},{:.6f},{},{:.4f}", rows_++, record.start - first_start_, record.simulation, record.frame_ms());
    for (const Stage stage : all_stages) {
        const auto milliseconds = record.stage_ms(stage);
        row += milliseconds ? fmt::format(",{:.4f}", *milliseconds) : ",";
    }
    stream_ << row << fmt::format(",{}\n", record.steps);
    if (now() - flushed_at_ > seconds_between_flushes) {
        flush();
    }
}

void TimingsWriter::flush() {
    if (!stream_.flush()) {
        throw Error("cannot write {}: {}", path_.string(), std::strerror(errno));
    }
    flushed_at_ = now();
}

} // namespace kernelarium
