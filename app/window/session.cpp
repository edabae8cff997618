#include "app/window/session.hpp"

#include "engine/compute/failure.hpp"
#include "engine/core/assets.hpp"
#include "engine/core/clock.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/sims/registry.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <iostream>

namespace kernelarium {

namespace {

constexpr double seconds_between_figures = 0.25;
constexpr double seconds_awake = 1;

/// A name in the current folder with the time in it, which no file has yet under any of the extensions.
Path unused_path(const std::vector<std::string>& extensions) {
    const std::string stem = fmt::format("kernelarium-{:%Y%m%d-%H%M%S}", fmt::localtime(std::time(nullptr)));
    for (int copy = 1;; ++copy) {
        const std::string name =
            std::filesystem::current_path() / (copy == 1 ? stem : fmt::format("{}-{}", stem, copy));
        const auto is_taken = [&](const std::string& extension) { return std::filesystem::exists(name + extension); };
        if (std::ranges::none_of(extensions, is_taken)) {
            return name + extensions.front();
        }
    }
}

} // namespace

void Session::tell(std::string text, bool is_error) {
    if (std::erase_if(messages_, [&](const Message& message) { return message.text == text; }) == 0) {
        std::cerr << "kernelarium: " << text << '\n';
    }
    messages_.push_back({std::move(text), is_error, now()});
}

void Session::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& failure) {
        tell(describe_failure(failure), true);
    }
}

void Session::start(SceneRequest request) {
    later([this, request = std::move(request)] { run_.start(request); });
}

void Session::show(const SimulationType& type) {
    later([this, &type] { run_.show(type); });
}

void Session::load_preset(const std::string& name) {
    start({.simulation = scene().type().name, .preset = name});
}

void Session::set_parameter(const std::string& name, const std::string& value) {
    later([this, name, value] { scene().set(name, value); });
}

void Session::restart() {
    later([this] { scene().restart(); });
}

void Session::step_once() {
    paused = true;
    single_step_ = true;
}

void Session::switch_route(RouteKind route) {
    later([this, route] { run_.machine().interop.switch_to(route); });
}

void Session::set_group_size(const std::string& kernel, size_t size) {
    later([this, kernel, size] {
        run_.machine().device.free_group_sizes().at(kernel).current = size;
        history_.clear(); // So that the table shows the new size alone.
    });
}

void Session::toggle_recording() {
    later([this] {
        if (recording_ != nullptr) {
            stop_recording();
        } else {
            recording_ = &run_.start_recording(unused_path({".csv", ".meta.json"}), recording_duration);
        }
    });
}

void Session::stop_recording() {
    const Path path = recording_->path();
    run_.stop_recording(*std::exchange(recording_, nullptr));
    tell(fmt::format("wrote the timings to {}", path.string()));
}

std::span<const double> Session::saved_frame_ms() {
    const auto found = saved_run_.find(scene().type().name);
    return found != saved_run_.end() ? found->second.front() : std::span<const double>();
}

void Session::open(const Path& file) {
    later([this, file] {
        const std::string extension = extension_of(file);
        const std::string& sketch = scene().recipe().sketch.name;
        if (extension == ".toml") {
            // A preset can change the sketch that is running, but never start a user's.
            run_.start({.preset = file, .sketch = Preset::load(file).sketch == sketch ? sketch : ""});
        } else if (extension == ".cl") {
            run_.start({.sketch = file});
        } else if (extension == ".csv") {
            saved_run_ = read_timings(file);
            shows_profiler = true;
        } else if (!sketch.empty() && can_open(scene().type(), file)) {
            scene().set("image", file.string());
        } else {
            run_.start({.simulation = simulation_for(file, &scene().type()).name, .file = file});
        }
    });
}

void Session::new_sketch() {
    later([this] {
        const Path file = run_.workshop().create_sketch(asset("assets/sketches/template.cl"));
        run_.start({.sketch = file});
        shows_source = true;
        tell(fmt::format("wrote {}", file.string()));
    });
}

void Session::write_out_sources() {
    later([this] {
        Workshop& workshop = run_.workshop();
        workshop.write_out();
        tell(fmt::format("saving any file in {} now runs it",
                         workshop.path_of(workshop.files().front().name).parent_path().string()));
    });
}

void Session::watch_sources() {
    Workshop& workshop = run_.workshop();
    const bool has_ended = workshop.watch(scene());
    if (has_ended || workshop.is_building()) {
        stay_awake();
    }
    if (has_ended && !workshop.problem().empty() && !(shows_source && shows_panels)) {
        tell(workshop.problem(), true);
    }
}

// The text is kept as a file, because a saved preset refers to what was open by its path.
void Session::open_text(const std::string& file_name, const std::string& text) {
    later([this, file_name, text] {
        const Path folder = data_folder() / "pasted";
        const Path file = folder / fmt::format("{:016x}-{}", std::hash<std::string>{}(text), file_name);
        std::filesystem::create_directories(folder);
        write_file(file, text);
        try {
            run_.start({.simulation = scene().type().name, .file = file});
        } catch (const InputError&) {
            std::filesystem::remove(file); // The clipboard held something else, which may be private.
            throw;
        }
    });
}

void Session::ask_to_open() {
    later([this] {
        std::vector<std::string> endings{".toml", ".csv", ".cl"};
        for (const SimulationType& type : simulation_types()) {
            endings.insert(endings.end(), type.opens.begin(), type.opens.end());
        }
        dialog_ = std::make_unique<FileDialog>("Open", endings, "", [this](const Path& file) { open(file); });
    });
}

void Session::ask_to_save(const std::string& title, const std::vector<std::string>& extensions,
                          const FileDialog::Handler& save) {
    later([=, this] {
        const Path suggestion = scene().type().name + extensions.front();
        dialog_ = std::make_unique<FileDialog>(title, extensions, suggestion, [=, this](const Path& file) {
            if (std::ranges::count(extensions, extension_of(file)) == 0) {
                throw InputError("{} was not written: end its name in {}", file.string(),
                                 list_alternatives(extensions));
            }
            save(file);
            tell(fmt::format("wrote {}", file.string()));
        });
    });
}

void Session::ask_to_export() {
    if (const auto& extensions = scene().type().exports; !extensions.empty()) {
        ask_to_save(fmt::format("Export as {}", fmt::join(extensions, " ")), extensions,
                    [this](const Path& file) { scene().export_to(file); });
    }
}

void Session::ask_to_save_preset() {
    ask_to_save("Save preset", {".toml"}, [this](const Path& file) { scene().save_preset(file); });
}

void Session::save() {
    if (shows_source && shows_panels) {
        wants_source_saved = true;
    } else {
        ask_to_save_preset();
    }
}

void Session::take_screenshot() {
    later([this] {
        const Path file = unused_path({".png"});
        write_png(file, run_.player().capture(scene(), size_));
        tell(fmt::format("wrote {}", file.string()));
    });
}

void Session::stay_awake() {
    awake_at_ = now();
}

bool Session::is_idle() const {
    return paused && now() - awake_at_ > seconds_awake;
}

void Session::perform_actions() {
    if (auto answer = dialog_ ? dialog_->poll() : std::nullopt) {
        dialog_.reset();
        later(std::move(*answer));
    }
    if (recording_ != nullptr && recording_->is_complete()) {
        attempt([this] { stop_recording(); });
    }
    const Simulation* const shown = &scene().simulation();
    for (const auto& action : std::exchange(actions_, {})) {
        attempt(action);
        run_.note_settings();
        stay_awake();
    }
    if (shown != &scene().simulation()) {
        has_picture_ = false;
        figures_.clear();
        history_.clear();
    }
}

void Session::advance(const Input& input, const Surface& surface) {
    const int steps = paused ? static_cast<int>(std::exchange(single_step_, false)) : clock_.steps_for(input.seconds);
    for (FrameRecord& record : run_.frame(input, steps, surface)) {
        // Pausing freezes the graphs for inspection.
        if ((record.steps > 0 || !paused) && record.simulation == scene().type().name) {
            history_.push_back(std::move(record));
        }
    }
    while (history_.size() > history_length) {
        history_.pop_front();
    }
    if (!has_picture_ || now() - figures_read_at_ > seconds_between_figures) {
        figures_ = scene().simulation().figures();
        figures_read_at_ = now();
    }
    has_picture_ = true;
}

void Session::frame(const Input& input, const Surface& surface) {
    size_ = surface.output.size;
    perform_actions();
    watch_sources();
    try {
        advance(input, surface);
    } catch (const InputError& refusal) { // Anything else means that the device is lost, and ends the run.
        tell(refusal.what(), true);
        paused = true;
        surface.draw_panels();
        surface.present();
    }
}

} // namespace kernelarium
