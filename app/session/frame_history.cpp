#include "app/session/frame_history.hpp"

#include "app/session/json.hpp"
#include "engine/core/clock.hpp"

#include <fmt/format.h>

namespace kernelarium {

namespace {

constexpr double seconds_between_figures = 0.25;

void note_settings(FrameHistory::Frames& frames, int64_t frame, RunSettings settings) {
    if (const auto changes = describe_changes(frames.settings, settings); !changes.empty()) {
        frames.marks.push_back({frame, fmt::format("{}", fmt::join(changes, "\n"))});
    }
    if (frames.marks.size() > FrameHistory::most_frames) {
        frames.marks.pop_front();
    }
    frames.settings = std::move(settings);
}

} // namespace

std::ranges::subrange<std::deque<FrameRecord>::const_iterator> FrameHistory::Frames::since_last_mark() const {
    return {std::ranges::lower_bound(records, marks.empty() ? 0 : marks.back().frame, {}, &FrameRecord::frame),
            records.end()};
}

void FrameHistory::note(Scenes& scenes, const Recorder& recorder, std::vector<FrameRecord> records, bool is_paused) {
    Scene& scene = scenes.shown();
    if (std::exchange(settings_version_, recorder.settings_version()) != recorder.settings_version() ||
        !are_of(scene)) {
        note_settings(frames_[scene.type().name], scenes.frames() - 1, flatten_settings(recorder.settings()));
    }
    for (FrameRecord& record : records) {
        if (record.steps > 0 || !is_paused) { // Pausing freezes the graphs for inspection.
            std::deque<FrameRecord>& kept = frames_[record.simulation].records;
            kept.push_back(std::move(record));
            if (kept.size() > most_frames) {
                kept.pop_front();
            }
        }
    }
    if (!are_of(scene) || now() - figures_read_at_ > seconds_between_figures) {
        source_ = &scene.simulation();
        figures_ = scene.simulation().figures();
        figures_read_at_ = now();
    }
}

std::span<const FrameTimes> FrameHistory::saved_frames(const SimulationType& type) const {
    if (!saved_run) {
        return {};
    }
    const auto& [simulations, is_from_other_tool] = saved_run->timings;
    const auto found =
        is_from_other_tool && simulations.size() == 1 ? simulations.begin() : simulations.find(type.name);
    return found != simulations.end() ? found->second : std::span<const FrameTimes>();
}

} // namespace kernelarium
