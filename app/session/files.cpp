#include "app/session/files.hpp"

#include "app/session/json.hpp"
#include "app/session/reports.hpp"
#include "engine/assets/assets.hpp"
#include "engine/core/text.hpp"
#include "engine/scene/registry.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

namespace kernelarium {

namespace {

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

void Files::open(const Path& file) {
    session_.jobs().add_long("Opening " + file.filename().string(), [this, file] {
        open_now(file);
        session_.preferences().note_opened(file);
    });
}

void Files::open_now(const Path& file) {
    const Scene& scene = session_.scene();
    if (is_preset_file(file)) {
        open_preset(file);
    } else if (extension_of(file) == ".cl") {
        session_.start({.sketch = file});
    } else if (extension_of(file) == ".csv") {
        session_.frame_history().saved_run = Run::read(file);
        session_.preferences().shows_profiler = true;
    } else if (const SimulationType& type = scene.type(); !type.file_parameter.empty() && can_open(type, file)) {
        type.read(file, scene.params()); // Only a file that it accepts joins the recent ones.
        session_.set_parameter(type.file_parameter, std::filesystem::absolute(file).string());
    } else {
        session_.start({.simulation = simulation_for(file, &scene.type()).name, .file = file});
    }
}

void Files::open_preset(const Path& file) {
    SceneRequest request{.preset = file};
    // A preset or a scene can change the sketch that is running, but never start a user's.
    const Recipe& shown = session_.scene().recipe();
    const Path running = shown.sketch.name;
    if (const Path wanted = Preset::load(file).sketch;
        shown.has_users_sketch() && (wanted == running || wanted == running.filename())) {
        request.sketch = running;
    }
    request.known_files = session_.preferences().recent_files;
    request.known_files.insert(request.known_files.begin(), shown.file);
    session_.start(request);
}

// The text is kept as a file, because a saved preset refers to what was open by its path.
void Files::open_text(const std::string& file_name, const std::string& text) {
    session_.jobs().add_long("Opening the clipboard", [this, file_name, text] {
        const Path folder = data_folder() / "pasted";
        const Path file = folder / fmt::format("{:016x}-{}", std::hash<std::string>{}(text), file_name);
        std::filesystem::create_directories(folder);
        write_file(file, text);
        try {
            session_.start({.simulation = session_.scene().type().name, .file = file});
        } catch (const InputError&) {
            std::filesystem::remove(file); // The clipboard held something else, which may be private.
            throw;
        }
    });
}

void Files::ask(const std::string& title, const std::vector<std::string>& endings, const Path& suggestion,
                Handler handle) {
    on_answer_ = std::move(handle);
    session_.messages().attempt([&] { dialog_.emplace(title, endings, suggestion); });
}

void Files::ask_to_open() {
    std::vector<std::string> endings{".kscene", ".toml", ".csv", ".cl"};
    for (const SimulationType& type : simulation_types()) {
        endings.insert(endings.end(), type.opens.begin(), type.opens.end());
    }
    ask("Open", endings, "", [this](const Path& file) { open(file); });
}

void Files::ask_for_parameter(const std::string& name) {
    const SimulationType& type = session_.scene().type();
    ask("Choose a file", type.opens, "", [this, name, &type](const Path& file) {
        session_.show(type);
        session_.jobs().add([this, name, file] { session_.set_parameter(name, file); });
    });
}

// The user may have gone to another simulation while the dialog was open.
void Files::ask_to_save(const std::string& title, const std::vector<std::string>& extensions, const Handler& save) {
    const SimulationType& type = session_.scene().type();
    ask(title, extensions, type.name + extensions.front(), [=, this, &type](Path file) {
        // The dialog has asked about replacing only the name that was typed.
        if (const Path completed = Path(file) += extensions.front();
            !file.has_extension() && !std::filesystem::exists(completed)) {
            file = completed;
        }
        add_saving(file, type, [=](const Path& path) {
            if (std::ranges::count(extensions, extension_of(path)) == 0) {
                throw InputError("{} was not written: end its name in {}", path.string(),
                                 list_alternatives(extensions));
            }
            save(path);
        });
    });
}

void Files::add_saving(const Path& file, const SimulationType& type, const Handler& save) {
    session_.jobs().add_saving("Saving " + file.filename().string(), [=, this, &type] {
        if (&session_.scene().type() != &type && !session_.scenes().resume(type)) {
            throw InputError("{} was not written, because the tour has moved on", file.string());
        }
        save(file);
        tell_written(file);
        if (is_preset_file(file) || can_open(type, file)) {
            session_.preferences().note_opened(file);
        }
    });
}

void Files::write(const OutputFile& output) {
    Scene& scene = session_.scene();
    require_writable(output.path);
    const auto watching = session_.scenes().watch(scene);
    RunFiles files;
    files.add_inputs(scene.recipe());
    files.add_outputs({output}, scene.recipe(), 1);
    if (output.kind == OutputFile::Kind::scene) {
        scene.save(output.path, session_.paused);
    } else {
        output.kind == OutputFile::Kind::preset ? scene.save_preset(output.path) : scene.export_to(output.path);
    }
}

void Files::ask_to_export() {
    if (const auto& extensions = session_.scene().type().exports; !extensions.empty()) {
        ask_to_save(fmt::format("Export as {}", fmt::join(extensions, " ")), extensions, [this](const Path& file) {
            write({OutputFile::Kind::exported, file});
        });
    }
}

void Files::ask_to_save_preset() {
    ask_to_save("Save preset", {".toml"}, [this](const Path& file) { write({OutputFile::Kind::preset, file}); });
}

void Files::ask_to_save_scene(const std::function<void()>& then) {
    ask_to_save("Save scene", {".kscene", ".toml"}, [this, then](const Path& file) {
        write({is_scene_file(file) ? OutputFile::Kind::scene : OutputFile::Kind::preset, file});
        if (is_scene_file(file)) {
            then();
        }
    });
}

void Files::save_scene(const std::function<void()>& then) {
    const Scene& scene = session_.scene();
    if (scene.file().empty()) {
        return ask_to_save_scene(then);
    }
    add_saving(scene.file(), scene.type(), [this, then](const Path& file) {
        write({OutputFile::Kind::scene, file});
        then();
    });
}

void Files::new_sketch() {
    session_.jobs().add_long("Starting a new sketch", [this] {
        const Path file = session_.reloader().create_sketch(asset("assets/sketches/template.cl"));
        session_.start({.sketch = file});
        session_.preferences().shows_source = true;
        session_.preferences().note_opened(file);
        tell_written(file);
    });
}

void Files::write_out_sources() {
    session_.jobs().add([this] {
        KernelReloader& reloader = session_.reloader();
        reloader.write_out();
        session_.messages().tell(fmt::format("saving any file in {} now runs it",
                                             reloader.path_of(reloader.files().front().name).parent_path().string()));
    });
}

std::optional<glm::ivec2> Files::chosen_size() const {
    const glm::ivec2 size = session_.preferences().screenshot_size;
    return std::min(size.x, size.y) > 0 ? std::optional(size) : std::nullopt;
}

void Files::take_screenshot() {
    session_.jobs().add_saving("Taking a screenshot", [this] {
        const Path file = unused_path({".png"});
        const auto watching = session_.scenes().watch(session_.scene());
        session_.scenes().runner().take_screenshot(session_.scene(), chosen_size().value_or(session_.room), file);
        tell_written(file);
    });
}

void Files::toggle_video() {
    session_.jobs().add_saving("Recording the video", [this] {
        Recorder& recorder = session_.recorder();
        if (recorder.video() == nullptr) {
            const glm::ivec2 shown = glm::max(glm::min(session_.room, session_.picture_size()) / 2, 1) * 2;
            recorder.start_video(unused_path({session_.preferences().video_extension}), chosen_size().value_or(shown));
            return;
        }
        const Path file = recorder.video()->path();
        recorder.finish_video();
        tell_written(file);
    });
}

void Files::toggle_recording() {
    session_.jobs().add([this] {
        if (recording_ == nullptr) {
            recording_ = &session_.recorder().start_recording(unused_path({".csv", ".meta.json"}), recording_duration);
            return;
        }
        const Path path = recording_->path();
        session_.recorder().stop_recording(*std::exchange(recording_, nullptr));
        session_.messages().tell(fmt::format("wrote the timings to {}", path.string()));
    });
}

void Files::save_report() {
    session_.jobs().add_saving("Saving a report", [this] {
        const auto frames = session_.frames().since_last_mark();
        const Path folder = unused_path({"-report"});
        write_report(folder, {frames.begin(), frames.end()}, session_.recorder().settings(), picture_of_window());
        tell_written(folder);
    });
}

void Files::run_sweep(const std::vector<std::string>& axes) {
    session_.jobs().add_long("Sweeping", [this, axes] {
        std::vector<SweepAxis> parsed;
        std::ranges::transform(axes, std::back_inserter(parsed), SweepAxis::parse);
        Sweep sweep(session_.scenes().catalog(), Sweep::Base::from(session_.scenes(), session_.picture_size()), parsed,
                    {});
        const Path file = unused_path({"-sweep.csv"});
        swept_rows_.clear();
        sweep.run(file, [this](const Sweep::Row& row) { swept_rows_.push_back(row); });
        tell_written(file);
    });
}

void Files::tell_written(const Path& file) {
    session_.messages().tell(fmt::format("wrote {}", file.string()));
}

void Files::keep_watch() {
    std::optional<Path> answer = Path(); // A dialog that fails is over too.
    session_.messages().attempt([&] { answer = dialog_ ? dialog_->answer() : std::nullopt; });
    if (answer) {
        dialog_.reset();
        if (!answer->empty()) {
            on_answer_(*answer);
        }
    }
    if (recording_ != nullptr && recording_->is_complete() && session_.jobs().is_empty()) {
        toggle_recording();
    }
}

} // namespace kernelarium
