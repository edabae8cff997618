#pragma once

#include "engine/timing/frame_record.hpp"

#include <imgui.h>

#include <deque>

namespace kernelarium::ui {

struct FrameGraph {
    double top_ms;              ///< The time that its full height stands for.
    const FrameRecord* hovered; ///< Null if the mouse is elsewhere.
};

/// A column for each of the latest frames: its stages stacked in their colours, and the rest of its time in grey.
FrameGraph show_frame_graph(const std::deque<FrameRecord>& history, ImVec2 size);

} // namespace kernelarium::ui
