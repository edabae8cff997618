#pragma once

#include "engine/timing/frame_record.hpp"

namespace kernelarium::ui {

/// One frame's slices along time, on a track each for the CPU, OpenCL and OpenGL.
void show_timeline(const FrameRecord& record);

} // namespace kernelarium::ui
