#pragma once

#include "app/session/frame_history.hpp"

#include <imgui.h>

#include <span>

namespace kernelarium::ui {

struct FrameGraph {
    double top_ms;              ///< The time that its full height stands for.
    const FrameRecord* hovered; ///< Null if the mouse is elsewhere.
};

/// A column for each of the latest frames: its stages stacked in their colours, and the rest of its time in grey.
/// The end of a saved run, if given, is drawn over them as a line. An upright line marks each change of settings.
FrameGraph show_frame_graph(const FrameHistory::Frames& frames, ImVec2 size, std::span<const FrameTimes> saved = {});

/// 1, 2 or 5 times a power of ten, so that a graph's scale seldom changes.
double round_scale_up(double milliseconds);

} // namespace kernelarium::ui
