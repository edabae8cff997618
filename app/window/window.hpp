#pragma once

#include "engine/core/files.hpp"
#include "engine/graphics/input.hpp"

#include <memory>
#include <utility>

struct GLFWwindow;

namespace kernelarium {

/// Part of the window, in pixels from its top left corner.
struct Area {
    glm::ivec2 corner;
    glm::ivec2 size;
};

/// The app's one window, whose GL 4.5 context is current for as long as it lives.
class Window {
public:
    Window(glm::ivec2 size, bool visible);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    GLFWwindow* handle() const { return window_.get(); }
    /// In pixels, which on a HiDPI screen is not the window's size. Zero while it is minimised.
    glm::ivec2 pixel_size() const { return is_minimised_ ? glm::ivec2(0) : pixel_size_; }
    /// How much larger than on an ordinary screen the panels should be, in pixels.
    float content_scale() const;
    bool should_close() const;
    void close() const;

    void set_title(const std::string& title);
    static void set_vsync(bool on);
    void toggle_fullscreen();
    /// Fills the window with `background`, and copies a framebuffer into part of it.
    void place(unsigned framebuffer, const Area& picture, uint32_t background) const;
    void present() const;

    static void poll_events();
    static void wait_for_events(double most_seconds);
    /// What the user has done in `picture` since the last call, less what the panels have taken.
    Input take_input(const Area& picture, bool panels_have_pointer, bool panels_have_keyboard);
    std::vector<Path> take_dropped_files() { return std::exchange(dropped_, {}); }

private:
    struct Library {
        Library();
        ~Library();
    };

    void install_callbacks();
    void read_pointer(Input& input, const Area& picture, bool panels_have_pointer) const;

    Library library_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
    glm::ivec2 pixel_size_{0};
    bool is_minimised_ = false;
    bool is_hovered_ = false;
    std::string title_;
    Input gathered_; ///< What the callbacks have seen since the last take_input().
    Input previous_;
    std::vector<Path> dropped_;
    glm::ivec2 windowed_position_{0};
    glm::ivec2 windowed_size_{0};
};

/// A GL context for a command that shows nothing: a hidden window's if there is a display, since some drivers
/// share only with those, or else a headless one.
std::shared_ptr<void> open_hidden_context();

} // namespace kernelarium
