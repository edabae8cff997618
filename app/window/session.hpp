#pragma once

#include "app/run.hpp"
#include "app/window/jobs.hpp"
#include "app/window/memory.hpp"
#include "app/window/readings.hpp"
#include "engine/sims/step_clock.hpp"
#include "engine/sims/undo_history.hpp"
#include "engine/timing/slowness_watch.hpp"

namespace kernelarium {

/// What the user can do to the scenes in the window, apart from how it looks.
/// Each action is a job: it takes effect after the panels are laid out, and if it fails it changes nothing.
class Session {
public:
    Session(Run& run, Memory& memory, Messages& messages, Jobs::Waiter waiter);

    Run& run() { return run_; }
    Scene& scene() { return run_.scene(); }
    Jobs& jobs() { return jobs_; }
    Messages& messages() { return messages_; }
    Preferences& preferences() { return memory_.preferences; }
    Readings& readings() { return readings_; }
    UndoHistory& history() { return histories_[&scene().type()]; }
    /// The built-in preset that the scene on show was loaded from. Empty once it has been changed.
    const std::string& preset_name() { return preset_names_[&scene().type()]; }

    /// Starts what the command line asks for, or else what the last run left. Throws if it cannot.
    void begin(const SceneRequest& request);
    void show(const SimulationType& type);
    /// Replaces a simulation's scene at once, so call it from a job.
    void start(const SceneRequest& request);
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
    bool is_over() const { return has_quit_ || run_.is_over(); }

    /// How many pixels the window has for the picture.
    void set_room(glm::ivec2 room) { room_ = room; }
    glm::ivec2 room() const { return room_; }
    /// How many are computed.
    glm::ivec2 picture_size() { return picture_size_for(scene().simulation(), scene().params().tier()); }

    /// The picture that the last job drew in trying out the scene on show, if it did.
    std::optional<Output> take_rehearsed_picture();

    /// Looks for what happens by itself, such as a kernel that is saved in another editor.
    void keep_watch();
    /// How much of the real time since the last frame the next one stands for.
    float seconds_to_simulate(double real_seconds) const;
    void frame(const Input& input, const Surface& surface);
    /// Keeps frames coming for a moment although time stands still.
    void stay_awake();
    /// True when nothing is changing, so that the next frame can wait for an event.
    bool is_idle() const;

    bool paused = false;
    bool shows_panels = true;
    bool shows_keys = false;
    bool wants_source_saved = false;

private:
    glm::ivec2 picture_size_for(const Simulation& simulation, Tier tier);
    void draw_unseen(Simulation& simulation, Tier tier, bool may_step);
    void rehearse(Simulation& simulation, Tier tier, bool may_step);
    void change_parameters(const std::function<void()>& change);
    int take_steps(float seconds);
    void require_leave_to_discard_all();
    void judge_speed(const std::vector<FrameRecord>& records);
    void step_down();

    Run& run_;
    Memory& memory_;
    Messages& messages_;
    Jobs jobs_;
    Readings readings_;
    std::map<const SimulationType*, UndoHistory> histories_;
    std::map<const SimulationType*, std::string> preset_names_;
    const Simulation* rehearsed_ = nullptr;
    StepClock clock_;
    std::map<const SimulationType*, SlownessWatch> slowness_;
    glm::ivec2 room_{1, 1};
    bool single_step_ = false;
    bool has_quit_ = false;
    double awake_at_ = 0;
};

} // namespace kernelarium
