#include "engine/scene/profiler.hpp"

#include "engine/core/clock.hpp"

#include <algorithm>
#include <ranges>

namespace kernelarium {

namespace {

constexpr double seconds_between_alignments = 10;

double seconds_between(uint64_t from_nanoseconds, uint64_t to_nanoseconds) {
    return static_cast<int64_t>(to_nanoseconds - from_nanoseconds) * 1e-9;
}

/// A frame's first command was queued at a known time on both clocks, which places all the others.
void add_kernel_slices(FrameRecord& record, const std::vector<Launch>& launches) {
    if (launches.empty()) {
        return;
    }
    if (launches.front().seconds) {
        for (const Launch& launch : launches) {
            record.slices.push_back(
                {launch.name, Stage::compute, launch.enqueued_at, *launch.seconds, launch.items, launch.bytes});
        }
        return;
    }
    const cl_ulong first_queued = launches.front().event.getProfilingInfo<CL_PROFILING_COMMAND_QUEUED>();
    for (const Launch& launch : launches) {
        const cl_ulong start = launch.event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
        const cl_ulong end = launch.event.getProfilingInfo<CL_PROFILING_COMMAND_END>();
        record.slices.push_back({launch.name, Stage::compute,
                                 launches.front().enqueued_at + seconds_between(first_queued, start),
                                 seconds_between(start, end), launch.items, launch.bytes});
    }
}

/// A release is queued behind the kernels, and waiting for those is already counted as computing.
void discount_waits_for_kernels(FrameRecord& record) {
    for (Slice& release :
         record.slices | std::views::filter([](const Slice& slice) { return slice.name == "release"; })) {
        const double end = release.start + release.duration;
        for (const Slice& kernel : record.slices) {
            if (kernel.stage == Stage::compute && kernel.start < end) {
                release.start = std::clamp(kernel.start + kernel.duration, release.start, end);
            }
        }
        release.duration = end - release.start;
    }
}

double seconds_of_work(const FrameRecord& record) {
    return (*record.stage_ms(Stage::compute) + *record.stage_ms(Stage::draw)) / 1000;
}

/// Each frame of a pair gets the time of its own work, and half of the rest.
void share_time(FrameRecord& first, FrameRecord& second) {
    const double both = first.duration + second.duration;
    const double end = second.start + second.duration;
    first.duration = std::clamp((both + seconds_of_work(first) - seconds_of_work(second)) / 2, 0.0, both);
    second.duration = both - first.duration;
    second.start = end - second.duration;
}

} // namespace

void Profiler::begin_frame(std::string_view simulation, int steps) {
    current_ = {{.frame = frames_,
                 .simulation = std::string(simulation),
                 .steps = steps,
                 .start = last_frame_end_.value_or(now())}};
    gpu_.device.start_launch_log();
}

void Profiler::time_draw(const char* name, const std::function<void()>& draw) {
    if (gpu_.gl.is_software) {
        const double start = now();
        draw();
        glFinish();
        current_.record.slices.push_back({name, Stage::draw, start, now() - start});
        return;
    }
    align_gl_clock();
    GlQuery begin = stamp();
    draw();
    current_.passes.push_back({name, std::move(begin), stamp()});
}

void Profiler::time_present(const std::function<void()>& present) {
    const double start = now();
    present();
    current_.record.slices.push_back({"present", Stage::present, start, now() - start});
    current_.record.was_presented = true;
}

void Profiler::end_frame(bool is_first_of_pair) {
    current_.is_first_of_pair = is_first_of_pair;
    current_.launches = gpu_.device.take_launch_log();
    for (const Handover& handover : gpu_.interop.handovers()) {
        current_.record.slices.push_back(
            {handover.name, Stage::interop, handover.start, handover.end - handover.start});
    }
    last_frame_end_ = now();
    current_.record.duration = *last_frame_end_ - current_.record.start;
    pending_.push_back(std::move(current_));
    ++frames_;
}

std::vector<FrameRecord> Profiler::take_finished() {
    size_t count = 0;
    for (size_t next = 0; next < pending_.size() && (pending_[next].is_first_of_pair || has_arrived(pending_[next]));
         ++next) {
        count = pending_[next].is_first_of_pair ? count : next + 1;
    }
    return take_oldest(count);
}

std::vector<FrameRecord> Profiler::take_all() {
    gpu_.interop.wait_for_kernels();
    return take_oldest(pending_.size());
}

std::vector<FrameRecord> Profiler::take_oldest(size_t count) {
    std::vector<FrameRecord> finished;
    for (bool is_second_of_pair = false; finished.size() < count; pending_.pop_front()) {
        FrameRecord& record = finished.emplace_back(complete(pending_.front()));
        if (std::exchange(is_second_of_pair, pending_.front().is_first_of_pair)) {
            share_time(finished.end()[-2], record);
        } else if (is_second_of_pair && finished.size() == count) { // The run has ended before its partner.
            record.duration = std::max(record.duration, seconds_of_work(record));
        }
    }
    return finished;
}

GlQuery Profiler::stamp() {
    if (spare_queries_.empty()) {
        spare_queries_.push_back(GlQuery::create(glCreateQueries, GL_TIMESTAMP));
    }
    GlQuery query = std::move(spare_queries_.back());
    spare_queries_.pop_back();
    glQueryCounter(query, GL_TIMESTAMP);
    return query;
}

double Profiler::read_stamp(GlQuery& query) {
    GLuint64 nanoseconds = 0;
    glGetQueryObjectui64v(query, GL_QUERY_RESULT, &nanoseconds);
    spare_queries_.push_back(std::move(query));
    return *gl_aligned_at_ + seconds_between(gl_nanoseconds_, nanoseconds);
}

void Profiler::align_gl_clock() {
    if (!gl_aligned_at_ || now() - *gl_aligned_at_ > seconds_between_alignments) {
        glGetInteger64v(GL_TIMESTAMP, &gl_nanoseconds_);
        gl_aligned_at_ = now();
    }
}

bool Profiler::has_arrived(const PendingFrame& frame) {
    if (!frame.launches.empty() &&
        frame.launches.back().event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_COMPLETE) {
        return false;
    }
    GLint available = GL_TRUE;
    if (!frame.passes.empty()) {
        glGetQueryObjectiv(frame.passes.back().end, GL_QUERY_RESULT_AVAILABLE, &available);
    }
    return available == GL_TRUE;
}

FrameRecord Profiler::complete(PendingFrame& frame) {
    add_kernel_slices(frame.record, frame.launches);
    discount_waits_for_kernels(frame.record);
    for (Pass& pass : frame.passes) {
        const double start = read_stamp(pass.begin);
        frame.record.slices.push_back({pass.name, Stage::draw, start, read_stamp(pass.end) - start});
    }
    std::ranges::stable_sort(frame.record.slices, {}, &Slice::start);
    return std::move(frame.record);
}

} // namespace kernelarium
