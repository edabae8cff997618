#include "engine/timing/trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace kernelarium {

namespace {

int thread_of(Track track) {
    return 1 + static_cast<int>(track);
}

std::string opening() {
    std::string text = R"({"displayTimeUnit":"ms","traceEvents":[)"
                       "\n"
                       R"({"name":"process_name","ph":"M","pid":1,"args":{"name":"Kernelarium"}})";
    for (const Track track : all_tracks) {
        text += ",\n" + fmt::format(R"({{"name":"thread_name","ph":"M","pid":1,"tid":{},"args":{{"name":"{}"}}}})",
                                    thread_of(track), name_of(track));
    }
    return text;
}

} // namespace

TraceWriter::TraceWriter(const Path& path) : file_(path, opening()) {}

// Names need no escaping: each is an identifier in a kernel file or a word from this program.
std::string TraceWriter::event(Track track, std::string_view name, double start, double end,
                               std::string_view arguments) const {
    // Eighths of a microsecond add up exactly in a reader's doubles, so slices that touch do not overlap there.
    const auto microseconds = [this](double seconds) { return std::round((seconds - *origin_) * 8e6) / 8; };
    return ",\n" + fmt::format(R"({{"name":"{}","ph":"X","pid":1,"tid":{},"ts":{:.3f},"dur":{:.3f},"args":{{{}}}}})",
                               name, thread_of(track), microseconds(start), microseconds(end) - microseconds(start),
                               arguments);
}

void TraceWriter::add(const FrameRecord& record) {
    origin_ = origin_.value_or(record.start);
    std::string events =
        event(Track::cpu, "frame", record.start, record.start + record.duration,
              fmt::format(R"("frame":{},"simulation":"{}","steps":{})", record.frame, record.simulation, record.steps));
    for (const Slice& slice : record.slices) {
        // Aligning a device's clock afresh can move it back by microseconds, and a track's slices must not cross.
        double& busy_until = busy_until_[static_cast<size_t>(track_of(slice.stage))];
        const double start = std::max({slice.start, busy_until, *origin_});
        busy_until = start + slice.duration;
        const std::string items = slice.items > 0 ? fmt::format(R"(,"items":{})", slice.items) : "";
        events += event(track_of(slice.stage), slice.name, start, busy_until,
                        fmt::format(R"("frame":{}{})", record.frame, items));
    }
    file_.add(events);
}

void TraceWriter::finish() {
    file_.add("\n]}\n");
    file_.flush();
}

} // namespace kernelarium
