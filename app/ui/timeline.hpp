#pragma once

#include "engine/timing/frame_record.hpp"

namespace kernelarium::ui {

/// One frame's slices along time, on a track each for the CPU, OpenCL and OpenGL. The wheel zooms, and a drag moves it.
class Timeline {
public:
    void show(const FrameRecord& record);
    double zoom() const { return 1 / width_; }

private:
    void show_track(const FrameRecord& record, Track track, double start, double seconds);
    void follow_pointer();

    /// The part on show, as shares of the whole.
    double left_ = 0;
    double width_ = 1;
};

} // namespace kernelarium::ui
