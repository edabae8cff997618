#pragma once

#include "app/window/window.hpp"
#include "engine/core/progress.hpp"
#include "engine/platform/gl_binding.hpp"

namespace kernelarium {

/// Runs long work on another thread, which takes the window's GL context with it, so the work may use all of the
/// engine. Meanwhile this thread draws in the window with a spare context, which shares its textures.
class GlWorker {
public:
    explicit GlWorker(const Window& window);

    /// Calls `meanwhile` after `first_wait` seconds and then every `later_waits`, until the work is done.
    /// Throws what the work threw.
    void run(const std::function<void()>& work, double first_wait, double later_waits,
             const std::function<void(Progress&)>& meanwhile) const;

private:
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> hidden_window_;
    GlBinding usual_;
    GlBinding spare_;
};

} // namespace kernelarium
