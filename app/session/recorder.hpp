#pragma once

#include "app/session/recording.hpp"
#include "app/session/scenes.hpp"
#include "engine/formats/image/video.hpp"
#include "engine/timing/trace.hpp"

#include <list>
#include <set>

namespace kernelarium {

/// The files that a run writes: timings, a trace and a video as it goes, and the others at its end.
/// One that fails costs none of the others.
class Recorder {
public:
    Recorder(const Options& options, Scenes& scenes);
    ~Recorder() { scenes_.gpu().device.on_loss = nullptr; }

    const Options& options() const { return options_; }

    void start_video(const Path& path, glm::ivec2 size) { video_ = std::make_unique<VideoWriter>(path, size); }
    /// Adds the picture to the video, if one is being recorded. A failure ends the video.
    void film(const Output& picture);
    void finish_video();
    /// Whether that is the one that the command line asked for.
    bool films_whole_run() const { return video_ && is_asked_for(video_->path()); }
    /// Null unless one is being recorded.
    const VideoWriter* video() const { return video_.get(); }

    /// The result is good until it is stopped.
    Recording& start_recording(const Path& path, Duration duration = {});
    void stop_recording(const Recording& recording);
    bool is_recording() const { return !recordings_.empty() || video_ || trace_; }
    /// Lets recordings note what the user has just changed.
    void note_settings() { note_settings(scenes_.frames()); }
    Json settings() const;
    /// Grows whenever they may have changed.
    int64_t settings_version() const { return settings_version_; }

    /// Call this after each frame. Returns the earlier frames whose timings have now arrived.
    std::vector<FrameRecord> note_frame(glm::ivec2 picture_size);
    void wait_for_timings() { note(scenes_.profiler().take_all()); }
    bool reads_each_frame() const;
    /// True once --frames or --seconds is reached, or after Ctrl-C.
    bool is_over() const;

    /// Calls `run_frames`, then writes the files that were asked for. It writes them even if that throws.
    void record(const std::function<void()>& run_frames);

private:
    void note_settings(int64_t frame);
    void note(const std::vector<FrameRecord>& records);
    [[noreturn]] void end_with_lost_device(const std::exception& failure);
    void require_possible_outputs();
    void start(const OutputFile& output);
    void write(const OutputFile& output);
    void close_growing_files();
    void write_outputs();
    bool is_asked_for(const Path& path) const;
    /// Tells of a failure, and returns false. The run fails in the end if the command line asked for this file.
    bool attempt(const Path& path, const std::function<void()>& work);

    const Options& options_;
    Scenes& scenes_;
    std::unique_ptr<VideoWriter> video_;
    double started_at_ = 0;
    glm::ivec2 picture_size_ = options_.size;
    int64_t settings_version_ = 0;
    Distribution frame_ms_;
    Distribution stepping_frame_ms_;
    std::list<Recording> recordings_;
    std::optional<TraceWriter> trace_;
    std::set<Path> failed_;
    std::exception_ptr first_failure_;
    bool is_device_lost_ = false;
};

} // namespace kernelarium
