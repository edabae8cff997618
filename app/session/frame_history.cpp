#include "app/session/frame_history.hpp"

#include "engine/core/clock.hpp"

namespace kernelarium {

namespace {

constexpr double seconds_between_figures = 0.25;

} // namespace

void FrameHistory::note(Scene& scene, std::vector<FrameRecord> records, bool is_paused) {
    if (!are_of(scene)) {
        source_ = &scene.simulation();
        frames_.clear();
        figures_read_at_ = 0;
    }
    for (FrameRecord& record : records) {
        // Pausing freezes the graphs for inspection.
        if ((record.steps > 0 || !is_paused) && record.simulation == scene.type().name) {
            frames_.push_back(std::move(record));
        }
    }
    while (frames_.size() > most_frames) {
        frames_.pop_front();
    }
    if (now() - figures_read_at_ > seconds_between_figures) {
        figures_ = scene.simulation().figures();
        figures_read_at_ = now();
    }
}

std::span<const double> FrameHistory::saved_frame_ms(const SimulationType& type) const {
    const auto found = saved_run.find(type.name);
    return found != saved_run.end() ? found->second.front() : std::span<const double>();
}

} // namespace kernelarium
