#include "app/ui/window_loop.hpp"

#include "app/ui/panels.hpp"
#include "app/ui/screen.hpp"
#include "engine/core/clock.hpp"
#include "engine/scene/registry.hpp"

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
class WindowLoop {
public:
    WindowLoop(Window& window, ui::Screen& screen, Scenes& scenes, Recorder& recorder, SavedState& saved_state,
               Recovery& recovery, Messages& messages)
        : window_(window), screen_(screen),
          session_(scenes, recorder, saved_state, recovery, messages, [this](const Jobs::Job& job) { wait_for(job); }) {
        files_.picture_of_window = [this] { return screen_.frozen_picture(); };
    }

    void begin(const SceneRequest& request) {
        session_.room = panels_.room().size;
        session_.begin(request);
        const Options& options = session_.recorder().options();
        for (const Path& file : {options.scene.file, options.scene.sketch, Path(options.scene.preset)}) {
            if (file.has_extension()) {
                session_.preferences().note_opened(file);
            }
        }
        if (options.incident) {
            session_.preferences().shows_source = true;
            session_.messages().advise(fmt::format(
                "{} is stopped: it {}", Path(options.incident->code).filename().string(), options.incident->cause));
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
        session_.end();
    }

private:
    void wait_for(const Jobs::Job& job) {
        session_.keep_work();
        const bool keeps_editor = job.spares_editor && session_.preferences().shows_source;
        screen_.wait_for(job, keeps_editor ? [this] { panels_.show_editor(); } : std::function<void()>());
        session_.scenes().profiler().skip_idle_time();
        last_frame_at_ = now();
    }

    /// False if there is nothing to draw yet.
    bool wait_for_turn() {
        const bool rests = window_.is_hidden() || session_.is_idle();
        bool has_news = !rests || now() - last_frame_at_ > seconds_between_idle_frames;
        if (rests) {
            has_news |= Window::wait_for_events(seconds_between_idle_looks);
            session_.scenes().profiler().skip_idle_time();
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
        session_.preferences().placement = window_.placement();
        files_.keep_watch();
        session_.keep_watch();
        return !window_.is_hidden() && (has_news || !session_.is_idle());
    }

    void take_turn() {
        screen_.set_zoom(session_.preferences().zoom);
        screen_.begin_frame();
        panels_.show();
        const Area room = panels_.room();
        session_.room = room.size;
        const glm::ivec2 size = session_.picture_size();
        const Area area = ui::fit(size, room);
        const Input input = take_input(area, size);
        if (!session_.jobs().is_empty()) {
            const bool was_long = session_.perform_jobs();
            if (was_long || session_.is_over()) {
                show_warm_up_picture();
                return; // The panels must be laid out again.
            }
        }
        FrameTarget target = session_.scenes().runner().offscreen(size);
        target.draw_panels = [&] { screen_.draw(target.output, area); };
        target.present = [&] { window_.present(); };
        session_.frame(input, target);
        show_title();
    }

    /// A new scene appears a frame sooner this way.
    void show_warm_up_picture() {
        if (const auto picture = session_.scenes().take_warm_up_picture()) {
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
        if ((is_asking || session_.shows_keys || session_.tour()) && window_.take_key("escape")) {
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
    SavedState saved_state(asked.fresh ? Path() : config_folder(), messages);
    Preferences& preferences = saved_state.preferences;
    preferences.quality = asked.quality.value_or(preferences.quality);
    Window window(asked.has_size ? Placement{asked.size} : preferences.placement, true);
    Window::set_vsync(asked.vsync);
    ui::Screen screen(window, preferences.zoom);

    SceneRequest first;
    screen.wait_for({[&] { first = read_ahead(asked.scene); }, "Starting"});
    std::optional<Scenes> scenes;
    const auto tell = [&](const std::string& text) { messages.advise(text); };
    screen.wait_for({[&] { scenes.emplace(asked, tell, preferences.device); }, "Opening the OpenCL device"});
    if (const std::string advice = advise_on_hybrid(scenes->catalog().devices(), scenes->gpu().gl); !advice.empty()) {
        tell(advice);
    }
    Recorder recorder(asked, *scenes);
    Recovery recovery(data_folder() / "recovery", asked.duration.is_fixed(), messages);
    WindowLoop loop(window, screen, *scenes, recorder, saved_state, recovery, messages);
    loop.begin(std::exchange(first, {}));
    recorder.record([&] {
        loop.run_frames();
        window.hide(); // It would not answer while the last files are written.
    });
}

} // namespace kernelarium
