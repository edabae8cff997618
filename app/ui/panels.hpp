#pragma once

#include "app/ui/parameter_panel.hpp"
#include "app/ui/profiler_panel.hpp"
#include "app/ui/source_panel.hpp"
#include "app/window/window.hpp"

namespace kernelarium::ui {

/// Everything that is drawn around and over the picture.
class Panels {
public:
    /// Lays out one frame's panels, for Context::draw(). Returns the area that they leave for the picture.
    Area show(Session& session);
    void keep_drafts(Session& session) { source_.keep_draft(session); }

private:
    void show_side_panel(Session& session, float top, float bottom);

    ParameterPanel parameters_;
    ProfilerPanel profiler_;
    SourcePanel source_;
};

} // namespace kernelarium::ui
