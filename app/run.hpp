#pragma once

#include "app/options.hpp"
#include "app/recording.hpp"
#include "engine/sims/player.hpp"
#include "engine/sims/workshop.hpp"
#include "engine/timing/trace.hpp"

#include <list>

namespace kernelarium {

/// What a run in a window and a headless one share: the machine, the scenes, and the files that were asked for.
/// Needs a current GL context for as long as it lives.
class Run {
public:
    explicit Run(const Options& options);

    Machine& machine() { return machine_; }
    Player& player() { return player_; }
    Workshop& workshop() { return workshop_; }
    Scene& scene() { return *scene_; }

    /// Shows a simulation as it was left. If these throw, the current scene goes on.
    void show(const SimulationType& type);
    /// Replaces that simulation's scene.
    void start(const SceneRequest& request);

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
    Json settings();
    void note(const std::vector<FrameRecord>& records);
    void close_timings();
    void write_last_state();
    void write_stats();

    const Options& options_;
    Machine machine_;
    Player player_;
    Workshop workshop_;
    std::map<const SimulationType*, Scene> scenes_;
    Scene* scene_ = nullptr;
    int64_t frames_ = 0;
    double started_at_ = 0;
    glm::ivec2 picture_size_;
    Distribution frame_ms_;
    std::list<Recording> recordings_;
    std::optional<TraceWriter> trace_;
};

} // namespace kernelarium
