#include "app/run.hpp"

#include "app/interruption.hpp"
#include "app/json.hpp"
#include "app/reports.hpp"
#include "engine/compute/failure.hpp"
#include "engine/core/clock.hpp"
#include "engine/core/numbered_path.hpp"

#include <iostream>

namespace kernelarium {

Run::OpenDevice::OpenDevice(const CheckedDevice& device, std::optional<RouteKind> route)
    : machine(device, route), tier(tier_of(device, machine.gl)) {}

Run::Run(const Options& options, Notifier notify, const std::string& usual_device)
    : options_(options), notify_(std::move(notify)), fixed_tier_(options.tier),
      open_(open(first_device(usual_device), options.route)), picture_size_(options.size) {
    std::ranges::for_each(catalog_.passed_over(), notify_);
}

Run::~Run() {
    machine().device.on_loss = nullptr; // The scenes outlive the recordings.
}

const CheckedDevice& Run::first_device(const std::string& usual_device) {
    for (const CheckedDevice& device : catalog_.devices()) {
        if (options_.device.empty() && device.info.name == usual_device && !catalog_.obstacle(device.info.index)) {
            return device;
        }
    }
    return catalog_.choose(options_.device);
}

std::unique_ptr<Run::OpenDevice> Run::open(const CheckedDevice& device, std::optional<RouteKind> route) {
    auto opened = std::make_unique<OpenDevice>(device, route);
    opened->machine.device.on_loss = [this](const std::exception& failure) { end_with_lost_device(failure); };
    return opened;
}

Scene Run::make_scene(Recipe recipe, bool is_guest) {
    const auto rehearsal = [this, tier = recipe.params.tier(),
                            type = is_guest ? nullptr : recipe.type](Simulation& fresh) {
        if (rehearsal_) {
            rehearsal_(fresh, tier, scenes().contains(type) ? &scenes().at(type) : nullptr);
        }
    };
    try {
        return {machine(), std::move(recipe), rehearsal};
    } catch (const std::exception& failure) {
        machine().device.notice_loss(failure);
        throw;
    }
}

Scene Run::make_fitting_scene(const Recipe& recipe, bool is_guest) {
    for (Tier tier = recipe.params.tier();; tier = *tier_below(tier)) {
        try {
            Scene scene = make_scene(tier == recipe.params.tier() ? recipe : recipe.at(tier), is_guest);
            if (tier != recipe.params.tier()) {
                notify_(fmt::format("{} does not fit in the device's memory at the {} tier, so it steps down to {}",
                                    recipe.type->title, name_of(recipe.params.tier()), name_of(tier)));
            }
            return scene;
        } catch (const OutOfDeviceMemory&) {
            if (fixed_tier_ || !tier_below(tier)) {
                throw;
            }
        }
    }
}

void Run::start(const SceneRequest& request) {
    Scene scene = make_fitting_scene(Recipe::from(request, tier(), machine().device.edits()), false);
    const SimulationType& type = scene.type();
    open_->scenes.insert_or_assign(&type, std::move(scene));
    resume(type);
    player().profiler().skip_idle_time();
}

bool Run::resume(const SimulationType& type) {
    if (!scenes().contains(&type)) {
        return false;
    }
    shown_ = &type;
    end_tour();
    return true;
}

void Run::switch_device(int index) {
    note(player().profiler().take_all());
    auto earlier = std::exchange(open_, open(catalog_.choose(std::to_string(index)), std::nullopt));
    try {
        machine().device.edits() = earlier->machine.device.edits();
        for (const auto& [type, scene] : earlier->scenes) {
            open_->scenes.emplace(type, make_fitting_scene(scene.recipe_at(tier()), false));
        }
    } catch (...) {
        open_ = std::move(earlier);
        throw;
    }
    end_tour();
    player().profiler().number_frames_from(frames_);
}

void Run::set_tier(std::optional<Tier> tier) {
    restart_at(tier.value_or(open_->tier));
    fixed_tier_ = tier;
}

void Run::restart_at(Tier tier) {
    if (tier != scene().params().tier()) {
        scene() = make_scene(scene().recipe_at(tier), tour_.has_value());
    }
}

void Run::start_tour(const SimulationType* only) {
    tour_.emplace(only);
    continue_tour();
}

void Run::continue_tour() {
    try {
        open_->guest = make_fitting_scene(Recipe::from(tour_->next(), tier(), machine().device.edits()), true);
    } catch (...) {
        end_tour();
        throw;
    }
    player().profiler().skip_idle_time();
}

void Run::end_tour() {
    tour_.reset();
    open_->guest.reset();
}

void Run::start_video(const Path& path, glm::ivec2 size) {
    video_ = std::make_unique<VideoWriter>(path, size);
}

void Run::film(const Output& picture) {
    if (auto video = std::move(video_)) {
        video->add(read_pixels(picture.framebuffer, picture.size));
        video_ = std::move(video);
        player().profiler().skip_idle_time();
    }
}

void Run::finish_video() {
    if (const auto video = std::move(video_)) {
        video->finish();
    }
}

Json Run::settings() {
    return describe_settings(options_, machine(), scene().recipe(), picture_size_);
}

Recording& Run::start_recording(const Path& path, Duration duration) {
    return recordings_.emplace_back(path, frames_, settings(), duration);
}

void Run::stop_recording(const Recording& recording) {
    note(player().profiler().take_all());
    std::list<Recording> stopped; // Taken out first, so that it has stopped even if the disk is full.
    stopped.splice(stopped.end(), recordings_,
                   std::ranges::find(recordings_, &recording, [](const Recording& each) { return &each; }));
    stopped.front().finish();
}

void Run::note_settings() {
    for (Recording& recording : recordings_) {
        recording.note_settings(frames_, settings());
    }
}

std::vector<FrameRecord> Run::frame(const Input& input, int steps, const Surface& surface) {
    if (std::exchange(picture_size_, surface.output.size) != surface.output.size) {
        note_settings();
    }
    player().frame(scene(), input, steps, surface);
    if (const auto numbered = numbered_path(options_.export_file, frames_)) {
        scene().export_to(*numbered);
        player().profiler().skip_idle_time();
    }
    if (tour_) {
        tour_->count(steps);
    }
    ++frames_;
    auto records = player().profiler().take_finished();
    note(records);
    return records;
}

bool Run::is_over() const {
    return is_interrupted() || options_.duration.is_reached(frames_, now() - started_at_);
}

void Run::note(const std::vector<FrameRecord>& records) {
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

void Run::play(const std::function<void()>& run_frames) {
    if (!options_.export_file.empty()) {
        const Path first = numbered_path(options_.export_file, 0).value_or(options_.export_file);
        // In a run that goes on until it is closed, the user may yet change the scene into one that suits the file.
        options_.duration.is_fixed() ? scene().require_exportable(first) : require_exportable(scene().type(), first);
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
        note(player().profiler().take_all());
    } catch (const std::exception& failure) {
        machine().device.notice_loss(failure);
        save_what_was_recorded();
        throw;
    }
    write_outputs();
}

void Run::end_with_lost_device(const std::exception& failure) {
    std::string saved = recordings_.empty() ? "" : ". The timings so far are in " + recordings_.front().path().string();
    try {
        save_what_was_recorded();
    } catch (const std::exception& another) {
        saved = fmt::format(". Also, {}", another.what());
    }
    std::cerr << fmt::format(
        "kernelarium: {} stopped working in frame {}: {}. A kernel may have written out of bounds, or "
        "the driver may have been reset{}\n",
        machine().device.info().name, frames_, describe_failure(failure), saved);
    std::_Exit(1);
}

void Run::save_what_was_recorded() {
    close_timings();
    if (video_ && video_->frames() > 0) {
        finish_video();
    }
}

void Run::close_timings() {
    std::ranges::for_each(recordings_, &Recording::finish);
    if (trace_) {
        trace_->finish();
    }
}

void Run::write_outputs() {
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
    write(frames_ == 0, [&] { scene().step(0, options_.size); }); // Figures and exports describe what a step has left.
    write(!options_.video.empty() || (video_ && video_->frames() > 0), [&] { finish_video(); });
    write(!options_.save_preset.empty(), [&] { scene().save_preset(options_.save_preset); });
    write(!options_.stats.empty(), [&] { write_stats(options_.stats, machine(), scene(), frames_, frame_ms_); });
    write(!options_.screenshot.empty(), [&] { player().take_screenshot(scene(), options_.size, options_.screenshot); });
    write(!options_.export_file.empty() && !numbered_path(options_.export_file, 0),
          [&] { scene().export_to(options_.export_file); });
    if (first_failure) {
        std::rethrow_exception(first_failure);
    }
}

} // namespace kernelarium
