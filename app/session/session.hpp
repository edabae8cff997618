#pragma once

#include "app/session/frame_history.hpp"
#include "app/session/jobs.hpp"
#include "app/session/recorder.hpp"
#include "app/session/recovery.hpp"
#include "app/session/saved_state.hpp"
#include "app/session/source_editor.hpp"
#include "engine/scene/step_clock.hpp"
#include "engine/scene/undo_history.hpp"
#include "engine/timing/slowness_watch.hpp"

namespace kernelarium {

/// What the user can do to the scenes in the window, apart from how it looks.
/// Each action is a job: it takes effect after the panels are laid out, and if it fails it changes nothing.
class Session {
public:
    Session(Scenes& scenes, Recorder& recorder, SavedState& saved_state, Recovery& recovery, Messages& messages,
            Jobs::Waiter waiter)
        : scenes_(scenes), recorder_(recorder), saved_state_(saved_state), recovery_(recovery), messages_(messages),
          jobs_(messages, std::move(waiter)) {}

    Scenes& scenes() { return scenes_; }
    Scene& scene() { return scenes_.shown(); }
    GpuContext& gpu() { return scenes_.gpu(); }
    KernelReloader& reloader() { return scenes_.reloader(); }
    const std::optional<Tour>& tour() const { return scenes_.tour(); }
    Recorder& recorder() { return recorder_; }
    Recovery& recovery() { return recovery_; }
    SourceEditor& editor() { return editor_; }
    Jobs& jobs() { return jobs_; }
    Messages& messages() { return messages_; }
    Preferences& preferences() { return saved_state_.preferences; }
    FrameHistory& frame_history() { return frame_history_; }
    const FrameHistory::Frames& frames() { return frame_history_.frames_of(scene().type()); }
    UndoHistory& history() { return histories_[&scene().type()]; }
    /// The built-in preset that the scene on show was loaded from. Empty once it has been changed.
    const std::string& preset_name() { return preset_names_[&scene().type()]; }

    /// Starts what the command line asks for, or else what the last run left. Throws if it cannot.
    void begin(const SceneRequest& request);
    void show(const SimulationType& type);
    /// Replaces a simulation's scene at once, so call it from a job.
    void start(const SceneRequest& request);
    void restore(const Recovery::Offer& offer);
    /// An empty name gives the defaults.
    void load_preset(const std::string& name);
    void set_parameter(const std::string& name, const std::string& value);
    /// Long work that a simulation's own button has asked for. It is dropped if that simulation has been replaced.
    void run_long(const std::string& title, const std::function<void()>& work);
    void undo();
    void redo();
    void restart();
    void step_once();
    void switch_route(RouteKind route);
    void set_order(Order order);
    void switch_device(int index);
    /// Nothing to follow the device.
    void set_tier(std::optional<Tier> tier);
    void set_group_size(const std::string& kernel, size_t size);

    void start_tour(const SimulationType* only);
    void continue_tour();
    void end_tour();
    /// Ends the tour by loading the preset that it has reached.
    void stay_at_tour_stop();

    /// Asks first if there is unsaved work.
    void quit();
    bool is_over() const { return has_quit_ || recorder_.is_over(); }
    /// Starts writing out all unsaved work and text, before anything that may take long or never end.
    void keep_work();
    /// Call this last. Work stays on disk for the next start, unless the user has agreed to lose it.
    void end();

    /// True if any was long.
    bool perform_jobs();
    /// How many pixels are computed.
    glm::ivec2 picture_size();

    /// Looks for what happens by itself, such as a kernel that is saved in another editor.
    void keep_watch();
    /// How much of the real time since the last frame the next one stands for.
    float seconds_to_simulate(double real_seconds) const;
    void frame(const Input& input, const FrameTarget& target);
    /// Keeps frames coming for a moment although time stands still.
    void stay_awake();
    /// True when nothing is changing, so that the next frame can wait for an event.
    bool is_idle() const;

    glm::ivec2 room{1, 1}; ///< The pixels that the window has for the picture.
    bool paused = false;
    bool shows_panels = true;
    bool shows_keys = false;
    bool wants_source_saved = false;

private:
    WarmUp warm_up(bool may_step = true) const;
    void bring_back(const SimulationType& type);
    void restart_with(const Recipe& recipe);
    void apply(const std::vector<Setting>& settings);
    void restart_at(Tier tier);
    void follow_pause();
    int take_steps(float seconds);
    void confirm_discarding_all();
    void judge_speed(const std::vector<FrameRecord>& records);
    void step_down();

    Scenes& scenes_;
    Recorder& recorder_;
    SavedState& saved_state_;
    Recovery& recovery_;
    Messages& messages_;
    Jobs jobs_;
    SourceEditor editor_;
    FrameHistory frame_history_;
    std::map<const SimulationType*, UndoHistory> histories_;
    std::map<const SimulationType*, std::string> preset_names_;
    StepClock clock_;
    std::map<const SimulationType*, SlownessWatch> slowness_;
    const SimulationType* last_shown_ = nullptr; ///< Null for a tour.
    std::set<const SimulationType*> left_paused_;
    bool single_step_ = false;
    bool has_quit_ = false;
    double awake_at_ = 0;
};

} // namespace kernelarium
