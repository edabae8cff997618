#pragma once

#include "engine/timing/frame_record.hpp"

#include <imgui.h>

#include <deque>
#include <span>

namespace kernelarium::ui {

struct FrameGraph {
    double top_ms;              ///< The time that its full height stands for.
    const FrameRecord* hovered; ///< Null if the mouse is elsewhere.
};

/// A column for each of the latest frames: its stages stacked in their colours, and the rest of its time in grey.
/// The end of a saved run, if given, is drawn over them as a line.
FrameGraph show_frame_graph(const std::deque<FrameRecord>& history, ImVec2 size, std::span<const double> saved_ms = {});

/// 1, 2 or 5 times a power of ten, so that a graph's scale seldom changes.
double round_scale_up(double milliseconds);

} // namespace kernelarium::ui
