#include "app/run.hpp"

#include "app/json.hpp"

#include <csignal>

namespace kernelarium {

namespace {

volatile std::sig_atomic_t interrupted = 0;

/// The first Ctrl-C ends the run in good order, and a second ends the process.
void interrupt(int signal) {
    interrupted = 1;
    std::signal(signal, SIG_DFL);
}

} // namespace

Run::Run(const Options& options)
    : options_(options), machine_(choose_device(options.device), options.route), player_(machine_) {
    start(options.scene);
    if (!options.export_file.empty()) {
        require_exportable(scene().type(), options.export_file);
    }
    if (!options.timings.empty()) {
        timings_.emplace(options.timings);
    }
    std::signal(SIGINT, interrupt);
    std::signal(SIGTERM, interrupt);
}

void Run::show(const SimulationType& type) {
    if (const auto kept = scenes_.find(&type); kept != scenes_.end()) {
        scene_ = &kept->second;
    } else {
        start({.simulation = type.name, .seed = options_.scene.seed});
    }
}

void Run::start(const SceneRequest& request) {
    Scene scene(machine_, Recipe::from(request, machine_.is_gpu_class()));
    const SimulationType* type = &scene.type();
    scene_ = &scenes_.insert_or_assign(type, std::move(scene)).first->second;
    player_.profiler().skip_idle_time();
}

std::vector<FrameRecord> Run::frame(const Input& input, int steps, const Surface& surface) {
    player_.frame(scene(), input, steps, surface);
    ++frames_;
    auto records = player_.profiler().take_finished();
    note(records);
    return records;
}

bool Run::is_over() const {
    const int64_t unless_given = options_.headless ? 1 : std::numeric_limits<int64_t>::max();
    return interrupted != 0 || frames_ >= options_.frames.value_or(unless_given);
}

void Run::note(const std::vector<FrameRecord>& records) {
    for (const FrameRecord& record : records) {
        frame_ms_.add(record.frame_ms());
        if (timings_) {
            timings_->add(record);
        }
    }
}

void Run::stop_recording() {
    note(player_.profiler().take_all());
    if (auto timings = std::exchange(timings_, std::nullopt)) {
        timings->flush();
    }
}

void Run::finish(glm::ivec2 size) {
    stop_recording();
    if (frames_ == 0) {
        scene().step(0, size); // Figures and exports describe what a step has left.
    }
    if (!options_.save_preset.empty()) {
        scene().save_preset(options_.save_preset);
    }
    if (!options_.stats.empty()) {
        write_stats();
    }
    if (!options_.screenshot.empty()) {
        write_png(options_.screenshot, player_.capture(scene(), size));
    }
    if (!options_.export_file.empty()) {
        scene().export_to(options_.export_file);
    }
}

void Run::write_stats() {
    Json stats{{"simulation", scene().type().name}, {"frames", frames_}};
    stats.update(describe_machine(machine_));
    stats["mean_frame_ms"] = frames_ > 0 ? Json(frame_ms_.mean()) : Json();
    stats["median_frame_ms"] = frames_ > 0 ? Json(frame_ms_.median()) : Json();
    stats["p99_frame_ms"] = frames_ > 0 ? Json(frame_ms_.percentile(99)) : Json();
    for (const Figure& figure : scene().simulation().figures()) {
        std::visit([&](auto number) { stats[figure.name] = number; }, figure.value);
    }
    stats["device_memory_bytes"] = machine_.device.bytes_in_use();
    write_json(options_.stats, stats);
}

} // namespace kernelarium
