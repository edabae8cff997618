#pragma once

#include "app/run.hpp"
#include "app/window/file_dialog.hpp"
#include "engine/sims/step_clock.hpp"
#include "engine/timing/timings_csv.hpp"

#include <deque>

namespace kernelarium {

/// A line shown over the picture for a few seconds.
struct Message {
    std::string text;
    bool is_error;
    double shown_at;
};

/// Everything that the user can do in the window, apart from how it looks.
/// An action takes effect after the panels are laid out, and one that fails becomes a message and changes nothing.
class Session {
public:
    static constexpr size_t history_length = 1200;

    explicit Session(Run& run) : run_(run) {}

    Run& run() { return run_; }
    Scene& scene() { return run_.scene(); }
    /// The latest frames of the simulation on show.
    const std::deque<FrameRecord>& history() const { return history_; }
    const std::vector<Figure>& figures() const { return figures_; }
    std::vector<Message>& messages() { return messages_; }
    /// The one that the Record button started, or null.
    const Recording* recording() const { return recording_; }
    /// A timings file that was opened for comparison, and its frames of the simulation on show.
    const Timings& saved_run() const { return saved_run_; }
    std::span<const double> saved_frame_ms();
    /// False until the scene on show has computed a frame.
    bool has_picture() const { return has_picture_; }

    void show(const SimulationType& type);
    void load_preset(const std::string& name);
    void set_parameter(const std::string& name, const std::string& value);
    void restart();
    void step_once();
    void switch_route(RouteKind route);
    void set_group_size(const std::string& kernel, size_t size);
    void toggle_recording();
    void close_saved_run() { saved_run_.clear(); }

    void open(const Path& file);
    void open_text(const std::string& file_name, const std::string& text);
    void new_sketch();
    void write_out_sources();
    void ask_to_open();
    void ask_to_export();
    void ask_to_save_preset();
    /// The source if its panel is open, and otherwise a preset.
    void save();
    void take_screenshot();

    /// Does something at once, and shows a failure as a message.
    void attempt(const std::function<void()>& action);
    /// Carries out the actions that are waiting, then runs a frame.
    void frame(const Input& input, const Surface& surface);
    /// Keeps frames coming for a moment although time stands still.
    void stay_awake();
    /// True when nothing is changing, so that the next frame can wait for an event.
    bool is_idle() const;

    bool paused = false;
    bool shows_panels = true;
    bool shows_profiler = false;
    bool shows_source = false;
    bool wants_source_saved = false;
    Duration recording_duration;

private:
    void later(std::function<void()> action) { actions_.push_back(std::move(action)); }
    void tell(std::string text, bool is_error = false);
    void ask_to_save(const std::string& title, const std::vector<std::string>& extensions,
                     const FileDialog::Handler& save);
    void start(SceneRequest request);
    void watch_sources();
    void stop_recording();
    void perform_actions();
    void advance(const Input& input, const Surface& surface);

    Run& run_;
    StepClock clock_;
    bool single_step_ = false;
    bool has_picture_ = false;
    glm::ivec2 size_{1, 1};
    std::vector<std::function<void()>> actions_;
    std::unique_ptr<FileDialog> dialog_;
    std::deque<FrameRecord> history_;
    const Recording* recording_ = nullptr;
    Timings saved_run_;
    std::vector<Figure> figures_;
    double figures_read_at_ = 0;
    double awake_at_ = 0;
    std::vector<Message> messages_;
};

} // namespace kernelarium
