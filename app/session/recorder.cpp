#include "app/session/recorder.hpp"

#include "app/session/json.hpp"
#include "app/session/reports.hpp"
#include "engine/core/clock.hpp"
#include "engine/gpu/compute/failure.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/process.hpp"

#include <iostream>

namespace kernelarium {

Recorder::Recorder(const Options& options, Scenes& scenes) : options_(options), scenes_(scenes) {
    scenes.gpu().device.on_loss = [this](const std::exception& failure) { end_with_lost_device(failure); };
}

void Recorder::film(const Output& picture) {
    if (auto video = std::move(video_)) {
        video->add(read_pixels(picture.framebuffer, picture.size));
        video_ = std::move(video);
        scenes_.profiler().skip_idle_time();
    }
}

void Recorder::finish_video() {
    if (const auto video = std::move(video_)) {
        video->finish();
    }
}

Recording& Recorder::start_recording(const Path& path, Duration duration) {
    return recordings_.emplace_back(path, scenes_.frames(), describe_settings(options_, scenes_, picture_size_),
                                    duration);
}

void Recorder::stop_recording(const Recording& recording) {
    wait_for_timings();
    std::list<Recording> stopped; // Taken out first, so that it has stopped even if the disk is full.
    stopped.splice(stopped.end(), recordings_,
                   std::ranges::find(recordings_, &recording, [](const Recording& each) { return &each; }));
    stopped.front().finish();
}

void Recorder::note_settings(int64_t frame) {
    for (Recording& recording : recordings_) {
        recording.note_settings(frame, describe_settings(options_, scenes_, picture_size_));
    }
}

std::vector<FrameRecord> Recorder::note_frame(glm::ivec2 picture_size) {
    const int64_t frame = scenes_.frames() - 1;
    if (std::exchange(picture_size_, picture_size) != picture_size) {
        note_settings(frame);
    }
    if (const auto numbered = numbered_path(options_.export_file, frame)) {
        scenes_.shown().export_to(*numbered);
        scenes_.profiler().skip_idle_time();
    }
    auto records = scenes_.profiler().take_finished();
    note(records);
    return records;
}

bool Recorder::is_over() const {
    return is_interrupted() || options_.duration.is_reached(scenes_.frames(), now() - started_at_);
}

void Recorder::note(const std::vector<FrameRecord>& records) {
    for (const FrameRecord& record : records) {
        frame_ms_.add(record.frame_ms());
        for (Recording& recording : recordings_) {
            recording.add(record);
        }
        if (trace_) {
            trace_->add(record);
        }
    }
}

void Recorder::record(const std::function<void()>& run_frames) {
    if (!options_.export_file.empty()) {
        const Path first = numbered_path(options_.export_file, 0).value_or(options_.export_file);
        // In a run that goes on until it is closed, the user may yet change the scene into one that suits the file.
        options_.duration.is_fixed() ? scenes_.shown().require_exportable(first)
                                     : require_exportable(scenes_.shown().type(), first);
    }
    if (!options_.video.empty()) {
        start_video(options_.video, options_.size);
    }
    if (!options_.timings.empty()) {
        start_recording(options_.timings);
    }
    if (!options_.trace.empty()) {
        trace_.emplace(options_.trace);
    }
    catch_interruptions();
    started_at_ = now();
    try {
        run_frames();
        wait_for_timings();
    } catch (const std::exception& failure) {
        scenes_.gpu().device.notice_loss(failure);
        save_what_was_recorded();
        throw;
    }
    write_outputs();
}

void Recorder::end_with_lost_device(const std::exception& failure) {
    std::string saved = recordings_.empty() ? "" : ". The timings so far are in " + recordings_.front().path().string();
    try {
        save_what_was_recorded();
    } catch (const std::exception& another) {
        saved = fmt::format(". Also, {}", another.what());
    }
    std::cerr << fmt::format(
        "kernelarium: {} stopped working in frame {}: {}. A kernel may have written out of bounds, or "
        "the driver may have been reset{}\n",
        scenes_.gpu().device.info().name, scenes_.frames(), describe_failure(failure), saved);
    std::_Exit(1);
}

void Recorder::save_what_was_recorded() {
    close_timings();
    if (video_ && video_->frames() > 0) {
        finish_video();
    }
}

void Recorder::close_timings() {
    std::ranges::for_each(recordings_, &Recording::finish);
    if (trace_) {
        trace_->finish();
    }
}

void Recorder::write_outputs() {
    std::exception_ptr first_failure; // One file that fails must not cost a long run the others.
    const auto write = [&](bool is_wanted, const std::function<void()>& write_one) {
        try {
            if (is_wanted) {
                write_one();
            }
        } catch (...) {
            first_failure = first_failure ? first_failure : std::current_exception();
        }
    };
    write(true, [&] { close_timings(); });
    write(scenes_.frames() == 0,
          [&] { scenes_.shown().step(0, options_.size); }); // Figures and exports describe what a step has left.
    write(!options_.video.empty() || (video_ && video_->frames() > 0), [&] { finish_video(); });
    write(!options_.save_preset.empty(), [&] { scenes_.shown().save_preset(options_.save_preset); });
    write(!options_.stats.empty(),
          [&] { write_stats(options_.stats, scenes_.gpu(), scenes_.shown(), scenes_.frames(), frame_ms_); });
    write(!options_.screenshot.empty(),
          [&] { scenes_.runner().take_screenshot(scenes_.shown(), options_.size, options_.screenshot); });
    write(!options_.export_file.empty() && !numbered_path(options_.export_file, 0),
          [&] { scenes_.shown().export_to(options_.export_file); });
    if (first_failure) {
        std::rethrow_exception(first_failure);
    }
}

} // namespace kernelarium
