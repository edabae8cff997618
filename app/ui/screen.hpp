#pragma once

#include "app/session/jobs.hpp"
#include "app/ui/still_panels.hpp"
#include "app/ui/theme.hpp"
#include "app/window/gl_worker.hpp"
#include "engine/rendering/compositor.hpp"

namespace kernelarium::ui {

/// Puts the picture and the panels in the window, and keeps it alive during long work.
class Screen {
public:
    Screen(Window& window, float zoom);

    /// Makes the fonts and the style again if the screen's scale, the user's or the window's size calls for another.
    void set_zoom(float zoom);
    void begin_frame() { context_->begin_frame(window_.take_news()); }
    /// `picture` in `area`, and over it the panels that were last laid out.
    void draw(const Output& picture, const Area& area);

    /// Runs a job on another thread. If it takes a while, the last frame stays on show, with its progress and a way
    /// to cancel it. `show_live` may lay out a panel that goes on meanwhile. Throws what the job threw.
    void wait_for(const Jobs::Job& job, const std::function<void()>& show_live = {});
    /// The last frame, with its panels. It is good from the start of a long job.
    Image frozen_picture() const { return read_pixels(frozen_.framebuffer(), frozen_.size()); }

private:
    void compose(const Output& into);
    void freeze();
    void show_frozen_frame(ImU32 tint);

    Window& window_;
    GlWorker gl_worker_;
    std::optional<Context> context_;
    Context::Scale scale_;
    Output picture_;
    Area area_{};
    StillPanels still_panels_;
    RenderTarget frozen_;
    bool is_frozen_ = true; ///< Nothing has been drawn since frozen_ was.
};

/// The largest part of `room`, in its middle, that has the shape of `size`.
Area fit(glm::ivec2 size, const Area& room);

} // namespace kernelarium::ui
