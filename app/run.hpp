#pragma once

#include "app/options.hpp"
#include "app/recording.hpp"
#include "app/tour.hpp"
#include "engine/formats/video.hpp"
#include "engine/sims/player.hpp"
#include "engine/sims/workshop.hpp"
#include "engine/timing/trace.hpp"

#include <list>

namespace kernelarium {

/// What a run in a window and a headless one share: the machine, the scenes, and the files that were asked for.
/// Needs a current GL context for as long as it lives.
class Run {
public:
    /// Tries a new simulation out before it is shown. `replaced` is the scene whose place it will take, or null.
    using Rehearsal = std::function<void(Simulation& fresh, const Scene* replaced)>;

    /// There is no scene until start() has succeeded.
    explicit Run(const Options& options);
    ~Run();

    const Options& options() const { return options_; }
    Machine& machine() { return machine_; }
    Player& player() { return player_; }
    Workshop& workshop() { return workshop_; }
    /// The one on show.
    Scene& scene() { return guest_ ? *guest_ : *scene_; }
    /// One for each simulation that has been started.
    const std::map<const SimulationType*, Scene>& scenes() const { return scenes_; }
    void set_rehearsal(Rehearsal rehearsal) { rehearsal_ = std::move(rehearsal); }

    /// Replaces a simulation's scene, and shows it. If this throws, the current scene goes on.
    void start(const SceneRequest& request);
    /// Shows a simulation as it was left. False if it has not been started.
    bool resume(const SimulationType& type);

    /// A tour's scenes are guests: they replace nothing. With `only`, it keeps to that simulation.
    void start_tour(const SimulationType* only);
    void continue_tour();
    void end_tour();
    const std::optional<Tour>& tour() const { return tour_; }

    void start_video(const Path& path, glm::ivec2 size);
    /// Adds the picture to the video, if one is being recorded. A failure ends the video.
    void film(const Output& picture);
    void finish_video();
    /// Null unless one is being recorded.
    const VideoWriter* video() const { return video_.get(); }

    /// The result is good until it is stopped.
    Recording& start_recording(const Path& path, Duration duration = {});
    void stop_recording(const Recording& recording);
    /// Lets recordings note what the user has just changed.
    void note_settings();

    /// Returns the earlier frames whose timings have now arrived.
    std::vector<FrameRecord> frame(const Input& input, int steps, const Surface& surface);
    /// True once --frames or --seconds is reached, or after Ctrl-C.
    bool is_over() const;

    /// Calls `run_frames`, then writes the files that were asked for. The timings are saved even if it throws.
    void play(const std::function<void()>& run_frames);

private:
    Scene make_scene(const SceneRequest& request, bool is_guest);
    Json settings();
    void note(const std::vector<FrameRecord>& records);
    [[noreturn]] void end_with_lost_device(const std::exception& failure);
    void save_what_was_recorded();
    void close_timings();
    void write_outputs();

    const Options& options_;
    Machine machine_;
    Player player_;
    Workshop workshop_;
    std::map<const SimulationType*, Scene> scenes_;
    Scene* scene_ = nullptr;
    Rehearsal rehearsal_;
    std::optional<Tour> tour_;
    std::optional<Scene> guest_;
    std::unique_ptr<VideoWriter> video_;
    int64_t frames_ = 0;
    double started_at_ = 0;
    glm::ivec2 picture_size_;
    Distribution frame_ms_;
    std::list<Recording> recordings_;
    std::optional<TraceWriter> trace_;
};

} // namespace kernelarium
