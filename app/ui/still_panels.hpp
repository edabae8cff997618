#pragma once

#include "engine/rendering/compositor.hpp"

namespace kernelarium::ui {

/// Says that the current ImGui window seldom changes, and lies under all that overlaps it.
void mark_as_still();

/// Keeps a picture of the windows so marked. A software renderer copies that far quicker than it draws their text.
class StillPanels {
public:
    /// Fills `into` with the panels' colour and those windows.
    void draw_still(const Output& into);
    /// The other windows, into the framebuffer that is bound.
    static void draw_rest();

private:
    RenderTarget picture_;
    size_t fingerprint_ = 0;
};

/// Also binds it.
void clear_to_panel_color(GLuint framebuffer);

} // namespace kernelarium::ui
