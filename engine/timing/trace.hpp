#pragma once

#include "engine/timing/frame_record.hpp"
#include "engine/timing/growing_file.hpp"

namespace kernelarium {

/// Writes frames as Chrome trace events, which Perfetto opens: a track each for the CPU, OpenCL and OpenGL.
class TraceWriter {
public:
    explicit TraceWriter(const Path& path);

    void add(const FrameRecord& record);
    /// Closes the list of events. Perfetto also opens a file that was cut off before this.
    void finish();
    const Path& path() const { return file_.path(); }

private:
    std::string event(Track track, std::string_view name, double start, double end, std::string_view arguments) const;

    GrowingFile file_;
    std::optional<double> origin_;
    std::array<double, all_tracks.size()> busy_until_{};
};

} // namespace kernelarium
