#include "app/window/actions.hpp"

#include "engine/core/text.hpp"
#include "engine/scene/registry.hpp"

#include <GLFW/glfw3.h>

namespace kernelarium {

namespace {

constexpr float zoom_step = 0.25f;

Action toggle(std::string label, std::string key, std::string help, bool& flag) {
    return {std::move(label), std::move(key), std::move(help), [&flag] { flag = !flag; }, [&flag] { return flag; }};
}

std::function<void()> zoom_by(float step, float& zoom) {
    return [step, &zoom] { zoom = std::clamp(zoom + step, Preferences::least_zoom, Preferences::most_zoom); };
}

} // namespace

std::string key_label(const Action& action) {
    std::string text;
    for (const std::string_view word : split(action.key == "." ? "full stop" : std::string_view(action.key), '+')) {
        text += fmt::format("{}{}{}", text.empty() ? "" : "+", uppercase(word.substr(0, 1)), word.substr(1));
    }
    return text;
}

std::string help_with_key(const Action& action) {
    return action.key.empty() ? action.help : fmt::format("{} ({})", action.help, key_label(action));
}

Actions::Actions(Session& session, Files& files, Window& window) : session_(session), files_(files) {
    define_scene_actions(session);
    define_file_actions(session, files);
    define_view_actions(session, window);
}

void Actions::define_scene_actions(Session& session) {
    for (const SimulationType& type : simulation_types()) {
        simulations.push_back({type.title, std::to_string(type.key), "Switches to it. Each simulation keeps its state",
                               [&] { session.show(type); }, [&] { return &type == &session.scene().type(); }});
    }
    pause = toggle("Pause", "space", "Stops time, or starts it again", session.paused);
    step = {"Step", ".", "One step of 1/60 s", [&] { session.step_once(); }};
    reset = {"Reset", "r", "Starts again with these parameters", [&] { session.restart(); }};
    undo = {"Undo", "ctrl+z", "Takes back a change of parameters, a preset or an edit", [&] { session.undo(); }};
    undo.is_possible = [&] { return !session.tour() && session.history().can_undo(); };
    redo = {"Redo", "ctrl+shift+z", "Repeats what was undone", [&] { session.redo(); }};
    redo.is_possible = [&] { return !session.tour() && session.history().can_redo(); };
}

void Actions::define_file_actions(Session& session, Files& files) {
    open = {
        "Open…", "ctrl+o",
        "A scene, pattern, volume, heightmap, image, sketch, preset, screenshot or saved run. Or drop it on the window",
        [&] { files.ask_to_open(); }};
    export_scene = {"Export…", "ctrl+e", "The pattern, mesh, heights, particles or picture, for another program",
                    [&] { files.ask_to_export(); }};
    export_scene.is_possible = [&] { return !session.scene().type().exports.empty(); };
    save = {"Save the scene, or the code if it is shown", "ctrl+s", "", [&] {
                if (session.preferences().shows_source && session.shows_panels) {
                    session.wants_source_saved = true;
                } else {
                    files.save_scene();
                }
            }};
    save_as = {"Save scene as…", "ctrl+shift+s", "", [&] { files.ask_to_save_scene(); }};
    quit = {"Quit", "ctrl+q", "", [&] { session.quit(); }};
    screenshot = {"Screenshot", "f12",
                  "The picture without the panels, as a new PNG in the current folder. Dropping it on the window "
                  "brings its settings back",
                  [&] { files.take_screenshot(); }};
    video = {"Record video", "f10", "Every step of the picture, as a new file in the current folder",
             [&] { files.toggle_video(); }, [&] { return session.recorder().video() != nullptr; }};
    report = {"Save a report", "ctrl+f9",
              "A new folder with the latest timings, a trace, the devices and a picture of the window",
              [&] { files.save_report(); }};
    record = {"Record timings", "f9", "Every frame's timings, as a new CSV in the current folder",
              [&] { files.toggle_recording(); }, [&] { return files.recording() != nullptr; }};
}

void Actions::define_view_actions(Session& session, Window& window) {
    Preferences& preferences = session.preferences();
    source = toggle("Code", "f3", "Read and change the kernels while they run", preferences.shows_source);
    profiler = toggle("Profiler", "f2", "Where each frame's time goes", preferences.shows_profiler);
    panels = toggle("Panels", "tab", "Without them the picture fills the window", session.shows_panels);
    keys = toggle("Shortcuts", "f1", "Every key, on one sheet", session.shows_keys);
    fullscreen = {"Full screen", "f11", "", [&] { window.toggle_fullscreen(); },
                  [&] { return window.is_fullscreen(); }};
    larger = {"Larger text", "ctrl+=", "As far as the window has room", zoom_by(zoom_step, preferences.zoom)};
    smaller = {"Smaller text", "ctrl+-", "", zoom_by(-zoom_step, preferences.zoom)};
    tour = {"Tour", "f5", "Shows every preset in turn, and leaves your scenes as they are",
            [&] { session.tour() ? session.end_tour() : session.start_tour(nullptr); },
            [&] { return session.tour().has_value(); }};
}

std::vector<Actions::Group> Actions::groups() {
    return {{"Simulations", simulations},
            {"Scene", {pause, step, reset, undo, redo}},
            {"Files", {open, save, save_as, export_scene, screenshot, video, record, report, quit}},
            {"View", {keys, profiler, source, tour, fullscreen, panels, larger, smaller}},
            {session_.scene().type().title, of_simulation()}};
}

std::vector<Action> Actions::of_simulation() {
    return session_.tour() ? std::vector<Action>() : session_.scene().simulation().actions(*this);
}

void Actions::press(const Input& input) {
    for (const std::string& key : input.keys) {
        for (const Group& group : groups()) {
            for (const Action& action : group.members) {
                if (action.key == key && action.is_possible()) {
                    session_.messages().attempt(action.run);
                }
            }
        }
    }
}

std::string Actions::clipboard() {
    const char* text = glfwGetClipboardString(nullptr);
    return text != nullptr ? text : "";
}

// As a short job, since only the main thread may call GLFW.
void Actions::set_clipboard(const std::string& text) {
    session_.jobs().add([text] { glfwSetClipboardString(nullptr, text.c_str()); });
}

} // namespace kernelarium
