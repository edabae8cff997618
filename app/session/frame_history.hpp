#pragma once

#include "app/session/recorder.hpp"
#include "engine/timing/run.hpp"

#include <deque>
#include <ranges>

namespace kernelarium {

/// The latest frames of each simulation, and the figures of the scene on show, for the panels.
class FrameHistory {
public:
    static constexpr size_t most_frames = 1200;

    /// The first frame after a change of anything that may affect a timing.
    struct Mark {
        int64_t frame;
        std::string changes;
    };

    struct Frames {
        std::deque<FrameRecord> records;
        std::deque<Mark> marks;
        RunSettings settings;

        /// Those that can be pooled.
        std::ranges::subrange<std::deque<FrameRecord>::const_iterator> since_last_mark() const;
    };

    /// After each frame, with the earlier frames whose timings have arrived.
    void note(Scenes& scenes, const Recorder& recorder, std::vector<FrameRecord> records, bool is_paused);

    /// False until this scene has computed a frame.
    bool are_of(const Scene& scene) const { return source_ == &scene.simulation(); }
    const Frames& frames_of(const SimulationType& type) { return frames_[type.name]; }
    const std::vector<Figure>& figures() const { return figures_; }
    /// The frames of `saved_run` that go with a simulation. There may be none.
    std::span<const FrameTimes> saved_frames(const SimulationType& type) const;

    /// A recording that was opened for comparison.
    std::optional<Run> saved_run;

private:
    const Simulation* source_ = nullptr;
    int64_t settings_version_ = -1;
    std::map<std::string, Frames> frames_;
    std::vector<Figure> figures_;
    double figures_read_at_ = 0;
};

} // namespace kernelarium
