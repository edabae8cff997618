#pragma once

#include "app/options.hpp"
#include "engine/sims/player.hpp"
#include "engine/timing/distribution.hpp"
#include "engine/timing/timings_csv.hpp"

namespace kernelarium {

/// What a run in a window and a headless one share: the machine, the scenes, and the files that were asked for.
/// Needs a current GL context for as long as it lives.
class Run {
public:
    explicit Run(const Options& options);

    Machine& machine() { return machine_; }
    Player& player() { return player_; }
    Scene& scene() { return *scene_; }

    /// Shows a simulation as it was left. If these throw, the current scene goes on.
    void show(const SimulationType& type);
    /// Replaces that simulation's scene.
    void start(const SceneRequest& request);

    /// Null unless timings are being written.
    const TimingsWriter* recording() const { return timings_ ? &*timings_ : nullptr; }
    void start_recording(const Path& path) { timings_.emplace(path); }
    void stop_recording();

    /// Returns the earlier frames whose timings have now arrived.
    std::vector<FrameRecord> frame(const Input& input, int steps, const Surface& surface);
    /// True once --frames is reached, or after Ctrl-C.
    bool is_over() const;
    /// Writes the files that the command line asked for.
    void finish(glm::ivec2 size);

private:
    void note(const std::vector<FrameRecord>& records);
    void write_stats();

    const Options& options_;
    Machine machine_;
    Player player_;
    std::map<const SimulationType*, Scene> scenes_;
    Scene* scene_ = nullptr;
    int64_t frames_ = 0;
    Distribution frame_ms_;
    std::optional<TimingsWriter> timings_;
};

} // namespace kernelarium
