#include "app/window/gl_worker.hpp"

#include "engine/core/error.hpp"

#include <GLFW/glfw3.h>
#include <glad/gl.h>

#include <future>

namespace kernelarium {

namespace {

/// Calls `use` with one binding's context on another's surface, and leaves this thread with neither.
void borrow(const GlBinding& for_context, const GlBinding& for_surface, const std::function<void()>& use) {
    GlBinding crossed = for_context;
    crossed.surface = for_surface.surface;
    crossed.bind();
    const auto give_back = [&] {
        glFinish();
        crossed.release();
    };
    try {
        use();
    } catch (...) {
        give_back();
        throw;
    }
    give_back();
}

} // namespace

// GLFW makes contexts only with windows. This one has the hints of the last, so that their surfaces are alike.
GlWorker::GlWorker(const Window& window) : hidden_window_(nullptr, glfwDestroyWindow), usual_(GlBinding::current()) {
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "");
    hidden_window_.reset(glfwCreateWindow(1, 1, "backstage", nullptr, window.handle()));
    if (!hidden_window_) {
        throw Error("the graphics driver would not make a second OpenGL context");
    }
    glfwMakeContextCurrent(hidden_window_.get());
    spare_ = GlBinding::current();
    glfwMakeContextCurrent(window.handle());
}

void GlWorker::run(const std::function<void()>& work, double first_wait, double later_waits,
                   const std::function<void(Progress&)>& meanwhile) const {
    glFinish();
    usual_.release();
    Progress progress;
    auto result = std::async(std::launch::async, [&] {
        const Progress::Scope watched(progress);
        borrow(usual_, spare_, work);
    });
    const auto is_done_after = [&](double seconds) {
        return result.wait_for(std::chrono::duration<double>(seconds)) == std::future_status::ready;
    };
    if (!is_done_after(first_wait)) {
        borrow(spare_, usual_, [&] {
            do {
                meanwhile(progress);
            } while (!is_done_after(later_waits));
        });
    }
    usual_.bind();
    result.get();
}

} // namespace kernelarium
