#include "app/session/recorder.hpp"

#include "app/session/json.hpp"
#include "app/session/reports.hpp"
#include "engine/core/clock.hpp"
#include "engine/gpu/compute/failure.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/numbered_path.hpp"
#include "engine/platform/process.hpp"

#include <fmt/format.h>

#include <iostream>

namespace kernelarium {

Recorder::Recorder(const Options& options, Scenes& scenes) : options_(options), scenes_(scenes) {
    scenes.gpu().device.on_loss = [this](const std::exception& failure) { end_with_lost_device(failure); };
}

void Recorder::film(const Output& picture) {
    if (video_ && !attempt(video_->path(), [&] { video_->add(read_pixels(picture.framebuffer, picture.size)); })) {
        video_.reset();
    } else if (video_) {
        scenes_.profiler().skip_idle_time();
    }
}

void Recorder::finish_video() {
    if (const auto video = std::move(video_)) {
        video->finish();
    }
}

Recording& Recorder::start_recording(const Path& path, Duration duration) {
    return recordings_.emplace_back(path, scenes_.frames(), settings(), duration);
}

void Recorder::stop_recording(const Recording& recording) {
    wait_for_timings();
    std::list<Recording> stopped; // Taken out first, so that it has stopped even if the disk is full.
    stopped.splice(stopped.end(), recordings_,
                   std::ranges::find(recordings_, &recording, [](const Recording& each) { return &each; }));
    stopped.front().finish();
}

Json Recorder::settings() const {
    return describe_settings(options_, scenes_, picture_size_);
}

void Recorder::note_settings(int64_t frame) {
    ++settings_version_;
    for (Recording& recording : recordings_) {
        recording.note_settings(frame, settings());
    }
}

std::vector<FrameRecord> Recorder::note_frame(glm::ivec2 picture_size) {
    const int64_t frame = scenes_.frames() - 1;
    if (std::exchange(picture_size_, picture_size) != picture_size) {
        note_settings(frame);
    }
    for (const OutputFile& output : options_.outputs) {
        if (const auto series = NumberedPath::from(output.path); series && !failed_.contains(output.path)) {
            attempt(output.path, [&] { write({output.kind, series->at(frame), output.buffer}); });
            scenes_.profiler().skip_idle_time();
        }
    }
    auto records = scenes_.profiler().take_finished();
    note(records);
    return records;
}

bool Recorder::reads_each_frame() const {
    return std::ranges::any_of(options_.outputs, [](const OutputFile& output) {
        return output.kind == OutputFile::Kind::video || NumberedPath::from(output.path);
    });
}

bool Recorder::is_over() const {
    const bool is_futile =
        options_.duration.is_fixed() && !failed_.empty() && failed_.size() == options_.outputs.size();
    return is_futile || is_interrupted() || options_.duration.is_reached(scenes_.frames(), now() - started_at_);
}

void Recorder::note(const std::vector<FrameRecord>& records) {
    for (const FrameRecord& record : records) {
        frame_ms_.add(record.frame_ms());
        if (record.steps > 0) {
            stepping_frame_ms_.add(record.frame_ms());
        }
        for (Recording& recording : recordings_) {
            attempt(recording.path(), [&] { recording.add(record); });
        }
        if (trace_ && !attempt(trace_->path(), [&] { trace_->add(record); })) {
            trace_.reset();
        }
    }
}

bool Recorder::is_asked_for(const Path& path) const {
    return std::ranges::count(options_.outputs, path, &OutputFile::path) > 0;
}

bool Recorder::attempt(const Path& path, const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const std::exception& failure) {
        if (!is_device_lost_) {
            scenes_.gpu().device.notice_loss(failure);
        }
        const bool is_first = is_asked_for(path) && failed_.insert(path).second && !first_failure_;
        first_failure_ = is_first ? std::current_exception() : first_failure_;
        if (!is_first || is_device_lost_ || !is_over()) { // Otherwise the run is about to end with this message.
            scenes_.notify(describe_failure(failure));
        }
        return false;
    }
}

void Recorder::require_possible_outputs() {
    Scene& shown = scenes_.shown();
    RunFiles files;
    files.add_preset(options_.scene.preset);
    for (const auto& [type, scene] : scenes_.all()) {
        files.add_inputs(scene.recipe());
    }
    for (const auto& [kind, path, buffer] : options_.outputs) {
        if (kind == OutputFile::Kind::dump) {
            shown.simulation().require_buffer(buffer);
        } else if (kind == OutputFile::Kind::exported) {
            const auto series = NumberedPath::from(path);
            const Path first = series ? series->at(0) : path;
            // In a run that goes on until it is closed, the user may yet change the scene into one that suits the file.
            options_.duration.is_fixed() ? shown.require_exportable(first) : require_exportable(shown.type(), first);
        }
    }
    files.add_outputs(options_.outputs, shown.recipe(), options_.duration.frames);
}

void Recorder::start(const OutputFile& output) {
    if (output.kind == OutputFile::Kind::timings) {
        start_recording(output.path);
    } else if (output.kind == OutputFile::Kind::trace) {
        trace_.emplace(output.path);
    }
}

void Recorder::record(const std::function<void()>& run_frames) {
    require_possible_outputs();
    catch_interruptions();
    started_at_ = now();
    for (const auto& [kind, path, buffer] : options_.outputs) {
        if (kind == OutputFile::Kind::video) {
            start_video(path, options_.size); // Without ffmpeg, the run is refused.
        }
    }
    for (const OutputFile& output : options_.outputs) {
        attempt(output.path, [&] { start(output); });
    }
    try {
        run_frames();
    } catch (const std::exception& failure) {
        scenes_.gpu().device.notice_loss(failure);
        first_failure_ = std::current_exception();
    }
    write_outputs();
    if (first_failure_) {
        std::rethrow_exception(first_failure_);
    }
    if (const auto failures = scenes_.shown().simulation().failed_checks();
        !failures.empty() && (options_.headless || options_.duration.is_fixed())) {
        throw Error("{}", fmt::join(failures, "\n"));
    }
}

void Recorder::end_with_lost_device(const std::exception& failure) {
    is_device_lost_ = true;
    close_growing_files();
    Watchdog::start_again_after_loss();
    std::cerr << fmt::format(
        "kernelarium: {} stopped working in frame {}: {}. A kernel may have written out of bounds, or "
        "the driver may have been reset{}\n",
        scenes_.gpu().device.info().name, scenes_.frames(), describe_failure(failure),
        recordings_.empty() ? "" : ". The timings so far are in " + recordings_.front().path().string());
    std::_Exit(1);
}

void Recorder::close_growing_files() {
    for (Recording& recording : recordings_) {
        attempt(recording.path(), [&] { recording.finish(); });
    }
    if (trace_) {
        attempt(trace_->path(), [&] { trace_->finish(); });
    }
    if (video_ && (video_->frames() > 0 || (films_whole_run() && !is_device_lost_))) {
        attempt(Path(video_->path()), [&] { finish_video(); });
    }
}

void Recorder::write(const OutputFile& output) {
    const auto& [kind, path, buffer] = output;
    Scene& scene = scenes_.shown();
    const auto watching = scenes_.watch(scene);
    switch (kind) {
    case OutputFile::Kind::scene:
        return scene.save(path);
    case OutputFile::Kind::preset:
        return scene.save_preset(path);
    case OutputFile::Kind::stats:
        return write_stats(path, scenes_.gpu(), scene, scenes_.frames(), frame_ms_, stepping_frame_ms_);
    case OutputFile::Kind::screenshot:
        return scenes_.runner().take_screenshot(scene, options_.size, path);
    case OutputFile::Kind::dump:
        return scene.simulation().dump(buffer, path);
    default:
        return scene.export_to(path);
    }
}

void Recorder::write_outputs() {
    attempt("", [&] { wait_for_timings(); });
    close_growing_files();
    bool has_stepped = scenes_.frames() > 0;
    for (const OutputFile& output : options_.outputs) {
        if (output.grows() || NumberedPath::from(output.path)) {
            continue;
        }
        attempt(output.path, [&] {
            if (!std::exchange(has_stepped, true)) {
                const auto watching = scenes_.watch(scenes_.shown());
                scenes_.shown().step(0, options_.size); // Figures and exports describe what a step has left.
            }
            write(output);
        });
    }
}

} // namespace kernelarium
