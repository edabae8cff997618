#include "app/commands/commands.hpp"
#include "app/ui/panels.hpp"
#include "app/ui/theme.hpp"
#include "app/window/window.hpp"
#include "engine/core/clock.hpp"
#include "engine/sims/registry.hpp"

namespace kernelarium {

namespace {

constexpr double longest_idle_wait = 0.5;

void press_shortcuts(const Input& input, Session& session, Window& window) {
    const std::map<std::string, std::function<void()>> shortcuts{
        {"space", [&] { session.paused = !session.paused; }},
        {".", [&] { session.step_once(); }},
        {"r", [&] { session.restart(); }},
        {"tab", [&] { session.shows_panels = !session.shows_panels; }},
        {"f2", [&] { session.shows_profiler = !session.shows_profiler; }},
        {"f3", [&] { session.shows_source = !session.shows_source; }},
        {"f9", [&] { session.toggle_recording(); }},
        {"f11", [&] { window.toggle_fullscreen(); }},
        {"f12", [&] { session.take_screenshot(); }},
        {"ctrl+o", [&] { session.ask_to_open(); }},
        {"ctrl+e", [&] { session.ask_to_export(); }},
        {"ctrl+s", [&] { session.save(); }},
        {"ctrl+q", [&] { window.close(); }},
    };
    for (const std::string& key : input.keys) {
        if (shortcuts.contains(key)) {
            shortcuts.at(key)();
        }
        for (const SimulationType& type : simulation_types()) {
            if (key == std::to_string(type.key)) {
                session.show(type);
            }
        }
    }
}

bool is_user_active(const Input& input) {
    const ImGuiIO& io = ImGui::GetIO();
    return io.MouseDelta.x != 0 || io.MouseDelta.y != 0 || io.MouseWheel != 0 || ImGui::IsAnyMouseDown() ||
           io.WantTextInput || !input.keys.empty() || input.move != glm::vec3(0);
}

void run_frames(Window& window, Run& run) {
    const ui::Context context(window.handle(), window.content_scale());
    Session session(run);
    ui::Panels panels;
    for (double last_frame_at = now(); !run.is_over() && !window.should_close();) {
        const bool is_hidden = std::min(window.pixel_size().x, window.pixel_size().y) < 1;
        if (is_hidden || session.is_idle()) {
            Window::wait_for_events(longest_idle_wait);
            run.player().profiler().skip_idle_time();
            last_frame_at = now();
        } else {
            Window::poll_events();
        }
        if (is_hidden) {
            continue;
        }

        const Area picture = panels.show(session);
        Input input = window.take_input(picture, ImGui::GetIO().WantCaptureMouse, ImGui::GetIO().WantTextInput);
        const double seconds = now() - last_frame_at;
        last_frame_at += seconds;
        input.seconds = std::min(static_cast<float>(seconds), StepClock::most_steps * step_seconds);
        if (is_user_active(input)) {
            session.stay_awake();
        }
        press_shortcuts(input, session, window);
        for (const Path& file : window.take_dropped_files()) {
            session.open(file);
        }

        Surface surface = run.player().offscreen(picture.size);
        surface.draw_panels = [&] {
            window.place(surface.output.framebuffer, picture, ui::colors::panel);
            ui::Context::draw();
        };
        surface.present = [&] { window.present(); };
        session.frame(input, surface);
        window.set_title("Kernelarium - " + session.scene().type().title);
    }
    panels.keep_drafts(session);
}

} // namespace

void run_in_window(const Options& options) {
    Window window(options.size, true);
    Window::set_vsync(options.vsync);
    Run run(options);
    run.play([&] { run_frames(window, run); });
}

} // namespace kernelarium
