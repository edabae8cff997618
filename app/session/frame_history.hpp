#pragma once

#include "engine/scene/scene.hpp"
#include "engine/timing/timings_csv.hpp"

#include <deque>

namespace kernelarium {

/// The latest frames and figures of the scene on show, for the panels.
class FrameHistory {
public:
    static constexpr size_t most_frames = 1200;

    /// After each frame, with the earlier frames whose timings have arrived.
    void note(Scene& scene, std::vector<FrameRecord> records, bool is_paused);
    void forget_frames() { frames_.clear(); }

    /// False until this scene has computed a frame.
    bool are_of(const Scene& scene) const { return source_ == &scene.simulation(); }
    const std::deque<FrameRecord>& frames() const { return frames_; }
    const std::vector<Figure>& figures() const { return figures_; }
    /// The frames of one simulation in `saved_run`.
    std::span<const double> saved_frame_ms(const SimulationType& type) const;

    /// A timings file that was opened for comparison.
    Timings saved_run;

private:
    const Simulation* source_ = nullptr;
    std::deque<FrameRecord> frames_;
    std::vector<Figure> figures_;
    double figures_read_at_ = 0;
};

} // namespace kernelarium
