#pragma once

#include "app/ui/parameter_panel.hpp"
#include "app/ui/profiler_panel.hpp"
#include "app/ui/source_panel.hpp"
#include "app/window/actions.hpp"

namespace kernelarium::ui {

/// Everything that is drawn around and over the picture.
class Panels {
public:
    Panels(Session& session, Files& files, Actions& actions) : session_(session), files_(files), actions_(actions) {}

    /// Lays out the panels in a frame that has been begun, and ends it.
    void show();
    /// Only the source panel, if it is open.
    void show_editor();
    /// What the panels leave for the picture, in pixels.
    Area room() const;

private:
    /// The picture's corners, in ImGui's units.
    struct Layout {
        ImVec2 low;
        ImVec2 high;
    };

    bool are_shown() const { return session_.shows_panels && !session_.tour(); }
    Layout layout() const;
    void show_side_panel(float top, float bottom);

    Session& session_;
    Files& files_;
    Actions& actions_;
    ParameterPanel parameters_;
    ProfilerPanel profiler_;
};

} // namespace kernelarium::ui
