#pragma once

#include "engine/timing/frame_record.hpp"

#include <algorithm>

namespace kernelarium {

/// Notices that a new scene stays under 30 frames a second. It stops looking once the user would miss the scene.
class SlownessWatch {
public:
    /// True, once, when every frame of the last two seconds has been too slow, but for one in ten.
    bool note(const FrameRecord& record) {
        constexpr double slowest_ms = 1000.0 / 30;
        constexpr double seconds_judged = 2;
        constexpr double seconds_watched = 10;
        constexpr int fewest_frames = 4;

        // Waiting for the display is not slowness, but a GPU's drawing may end within that wait.
        const double busy_ms = std::max(record.frame_ms() - record.stage_ms(Stage::present).value_or(0),
                                        *record.stage_ms(Stage::compute) + *record.stage_ms(Stage::draw));
        seconds_ += record.duration;
        ++frames_;
        quick_frames_ += busy_ms <= slowest_ms ? 1 : 0;
        if (seconds_ < seconds_judged || frames_ < fewest_frames) {
            return false;
        }
        const bool is_slow = seconds_before_ < seconds_watched && 10 * quick_frames_ <= frames_;
        seconds_before_ += is_slow ? seconds_watched : seconds_;
        seconds_ = frames_ = quick_frames_ = 0;
        return is_slow;
    }

private:
    double seconds_before_ = 0;
    double seconds_ = 0;
    int frames_ = 0;
    int quick_frames_ = 0;
};

} // namespace kernelarium
