#pragma once

#include "app/session/files.hpp"
#include "app/ui/sweep_panel.hpp"
#include "app/ui/timeline.hpp"
#include "engine/timing/comparison.hpp"

#include <imgui.h>

namespace kernelarium::ui {

/// Where the latest frames' time went: a graph, one frame's timeline, and tables of statistics.
class ProfilerPanel {
public:
    void show(Session& session, Files& files, ImVec2 position, ImVec2 size);

private:
    void refresh(Session& session);
    void show_frames(Session& session);
    void show_kernels(Session& session) const;
    void show_distribution(Session& session) const;
    void show_comparison(Session& session, Files& files) const;
    void show_recorder(Files& files);

    /// These are worked out a few times a second, which also keeps their digits readable.
    double refreshed_at_ = 0;
    Summary frames_; ///< Only their whole times.
    Summary stepping_;
    Series series_;
    Comparison comparison_;
    std::optional<FrameRecord> inspected_;

    Timeline timeline_;
    SweepPanel sweep_;
    int record_unit_ = 0;
    int record_amount_ = 10;
};

} // namespace kernelarium::ui
