#pragma once

#include "engine/gpu/interop/gpu_context.hpp"
#include "engine/timing/frame_record.hpp"

#include <deque>
#include <functional>

namespace kernelarium {

/// Measures frames without making them wait: kernels by their profiling events, and draw passes by timer queries
/// that are read some frames later. A software renderer's queries are wrong, so there the wall clock times a pass.
class Profiler {
public:
    explicit Profiler(GpuContext& gpu) : gpu_(gpu) {}

    /// For a run that has come from another device.
    void number_frames_from(int64_t frame) { frames_ = frame; }

    void begin_frame(std::string_view simulation, int steps);
    void time_draw(const char* name, const std::function<void()>& draw);
    void time_present(const std::function<void()>& present);
    /// The first of a pair ends before its work has run, and the second waits for both.
    void end_frame(bool is_first_of_pair);

    /// Keeps the time since the last frame, which went on something else, out of the next one.
    void skip_idle_time() { last_frame_end_.reset(); }

    /// The frames whose measurements have all arrived, oldest first.
    std::vector<FrameRecord> take_finished();
    /// Waits for the rest.
    std::vector<FrameRecord> take_all();

private:
    struct Pass {
        const char* name;
        GlQuery begin;
        GlQuery end;
    };
    struct PendingFrame {
        FrameRecord record;
        std::vector<Launch> launches;
        std::vector<Pass> passes;
        bool is_first_of_pair = false;
    };

    GlQuery stamp();
    double read_stamp(GlQuery& query);
    void align_gl_clock();
    static bool has_arrived(const PendingFrame& frame);
    std::vector<FrameRecord> take_oldest(size_t count);
    FrameRecord complete(PendingFrame& frame);

    GpuContext& gpu_;
    PendingFrame current_;
    std::deque<PendingFrame> pending_;
    std::vector<GlQuery> spare_queries_;
    int64_t frames_ = 0;
    std::optional<double> last_frame_end_;
    GLint64 gl_nanoseconds_ = 0; ///< GL's clock at the host time gl_aligned_at_.
    std::optional<double> gl_aligned_at_;
};

} // namespace kernelarium
