#include "app/commands/commands.hpp"
#include "app/ui/panels.hpp"
#include "app/ui/screen.hpp"
#include "engine/core/clock.hpp"
#include "engine/sims/registry.hpp"

namespace kernelarium {

namespace {

constexpr double seconds_between_idle_looks = 0.1;
constexpr double seconds_between_idle_frames = 3;

bool is_user_active(const Input& input) {
    const ImGuiIO& io = ImGui::GetIO();
    return io.MouseDelta.x != 0 || io.MouseDelta.y != 0 || io.MouseWheel != 0 || ImGui::IsAnyMouseDown() ||
           io.InputQueueCharacters.Size > 0 || !input.keys.empty() || input.move != glm::vec3(0);
}

/// The window's loop, and all that lasts as long as it does.
class Desk {
public:
    Desk(Window& window, ui::Screen& screen, Run& run, Memory& memory, Messages& messages)
        : window_(window), screen_(screen),
          session_(run, memory, messages, [this](const Jobs::Job& job) { wait_for(job); }) {}

    void begin(const SceneRequest& request) {
        session_.set_room(panels_.room().size);
        session_.begin(request);
        const Options& options = session_.run().options();
        for (const Path& file : {options.scene.file, options.scene.sketch, Path(options.scene.preset)}) {
            if (file.has_extension()) {
                session_.preferences().note_opened(file);
            }
        }
        if (options.tour) {
            session_.start_tour(find_simulation(options.scene.simulation));
        }
    }

    void run_frames() {
        last_frame_at_ = now();
        while (!session_.is_over()) {
            if (wait_for_turn()) {
                take_turn();
            }
        }
        panels_.keep_drafts();
    }

private:
    void wait_for(const Jobs::Job& job) {
        const bool keeps_editor = job.spares_editor && session_.preferences().shows_source;
        screen_.wait_for(job, keeps_editor ? [this] { panels_.show_editor(); } : std::function<void()>());
        session_.run().player().profiler().skip_idle_time();
        last_frame_at_ = now();
    }

    /// False if there is nothing to draw yet.
    bool wait_for_turn() {
        const bool rests = window_.is_hidden() || session_.is_idle();
        bool has_news = !rests || now() - last_frame_at_ > seconds_between_idle_frames;
        if (rests) {
            has_news |= Window::wait_for_events(seconds_between_idle_looks);
            session_.run().player().profiler().skip_idle_time();
        } else {
            Window::poll_events();
        }
        if (window_.take_close_request()) {
            window_.restore(); // There may be a question to ask.
            session_.quit();
        }
        for (const Path& file : window_.take_dropped_files()) {
            files_.open(file);
        }
        files_.keep_watch();
        session_.keep_watch();
        return !window_.is_hidden() && (has_news || !session_.is_idle());
    }

    void take_turn() {
        screen_.set_zoom(session_.preferences().zoom);
        screen_.begin_frame();
        panels_.show();
        const Area room = panels_.room();
        session_.set_room(room.size);
        const glm::ivec2 size = session_.picture_size();
        const Area area = ui::fit(size, room);
        const Input input = take_input(area, size);
        if (!session_.jobs().is_empty()) {
            const bool was_long = session_.jobs().perform();
            session_.run().note_settings();
            session_.stay_awake();
            if (was_long || session_.is_over()) {
                show_rehearsed_picture();
                return; // The panels must be laid out again.
            }
        }
        Surface surface = session_.run().player().offscreen(size);
        surface.draw_panels = [&] { screen_.draw(surface.output, area); };
        surface.present = [&] { window_.present(); };
        session_.frame(input, surface);
        show_title();
    }

    /// A new scene appears a frame sooner this way.
    void show_rehearsed_picture() {
        if (const auto picture = session_.take_rehearsed_picture()) {
            screen_.begin_frame();
            panels_.show();
            screen_.draw(*picture, ui::fit(picture->size, panels_.room()));
            window_.present();
            show_title();
        }
    }

    void show_title() { window_.set_title("Kernelarium - " + session_.scene().type().title); }

    Input take_input(const Area& area, glm::ivec2 size) {
        const ImGuiIO& io = ImGui::GetIO();
        const bool is_asking = session_.jobs().question() != nullptr;
        if ((is_asking || session_.shows_keys || session_.run().tour()) && window_.take_key("escape")) {
            back_out();
        }
        Input input = window_.take_input(area, size, io.WantCaptureMouse, io.WantTextInput);
        if (is_asking) {
            input = {.size = size};
        }
        const double seconds = now() - last_frame_at_;
        last_frame_at_ += seconds;
        input.seconds = session_.seconds_to_simulate(seconds);
        if (is_user_active(input)) {
            session_.stay_awake();
        }
        actions_.press(input);
        if (session_.run().tour()) {
            input.keys.clear(); // They would choose tools, and what those made would be lost at the next stop.
        }
        return input;
    }

    void back_out() {
        session_.stay_awake();
        if (session_.jobs().question() != nullptr) {
            session_.jobs().answer(false);
        } else if (!std::exchange(session_.shows_keys, false)) {
            session_.end_tour();
        }
    }

    Window& window_;
    ui::Screen& screen_;
    Session session_;
    Files files_{session_};
    Actions actions_{session_, files_, window_};
    ui::Panels panels_{session_, files_, actions_};
    double last_frame_at_ = 0;
};

} // namespace

void run_in_window(const Options& asked) {
    Messages messages;
    Memory memory(asked.fresh ? Path() : config_folder(), messages);
    Preferences& preferences = memory.preferences;
    preferences.quality = asked.quality.value_or(preferences.quality);
    Window window(asked.has_size ? Placement{asked.size} : preferences.placement, true);
    Window::set_vsync(asked.vsync);
    ui::Screen screen(window, preferences.zoom);

    SceneRequest first;
    screen.wait_for({[&] { first = read_ahead(asked.scene); }, "Starting"});
    std::optional<Run> run;
    const auto tell = [&](const std::string& text) { messages.advise(text); };
    screen.wait_for({[&] { run.emplace(asked, tell, preferences.device); }, "Opening the OpenCL device"});
    if (const std::string advice = advise_on_hybrid(run->catalog().devices(), run->machine().gl); !advice.empty()) {
        tell(advice);
    }
    Desk desk(window, screen, *run, memory, messages);
    desk.begin(std::exchange(first, {}));
    run->play([&] {
        desk.run_frames();
        preferences.placement = window.placement();
        memory.keep(*run);
        window.hide(); // It would not answer while the last files are written.
    });
}

} // namespace kernelarium
