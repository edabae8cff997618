#pragma once

#include "app/session/preferences.hpp"
#include "engine/rendering/input.hpp"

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
    Window(const Placement& placement, bool visible);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    GLFWwindow* handle() const { return window_.get(); }
    /// In pixels, which on a HiDPI screen is not the window's size.
    glm::ivec2 pixel_size() const { return pixel_size_; }
    bool is_hidden() const { return is_minimised_ || pixel_size_.x < 1 || pixel_size_.y < 1; }
    /// How much larger than on an ordinary screen the panels should be, in pixels.
    float content_scale() const { return content_scale_; }
    /// Pixels to one of the desktop's units: 1 on X11, and the content scale on Wayland.
    float pixel_ratio() const { return static_cast<float>(std::max(pixel_size_.x, 1)) / std::max(size_.x, 1); }
    const Placement& placement() const { return placement_; }
    bool is_fullscreen() const;
    /// True from a click on its close button until take_close_request().
    bool is_asked_to_close() const;
    bool take_close_request() const;

    void set_title(const std::string& title);
    static void set_vsync(bool on);
    void toggle_fullscreen() const;
    void restore() const;
    void hide() const;
    void present() const;

    static void poll_events();
    /// False if none came.
    static bool wait_for_events(double most_seconds);
    /// What the user has done since the last call to a picture of `size` that is shown in `area`, less what the panels
    /// have taken.
    Input take_input(const Area& area, glm::ivec2 size, bool panels_have_pointer, bool panels_have_keyboard);
    /// Whether this one key was pressed. The others wait for take_input().
    bool take_key(const std::string& key) { return std::erase(gathered_.keys, key) > 0; }
    /// Whether any event has come since the last call.
    bool take_news() { return std::exchange(has_heard_, false); }
    std::vector<Path> take_dropped_files() { return std::exchange(dropped_, {}); }

private:
    struct Library {
        Library();
        ~Library();
    };

    /// Every callback finds its Window through this.
    static Window& hear(GLFWwindow* window);
    void install_callbacks();
    void note_placement();
    void read_pointer(Input& input, const Area& area, bool panels_have_pointer) const;

    Library library_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
    glm::ivec2 pixel_size_{0};
    glm::ivec2 size_{0};
    float content_scale_ = 1;
    bool is_minimised_ = false;
    bool is_hovered_ = false;
    bool has_heard_ = true;
    glm::dvec2 cursor_{0};
    std::string title_;
    Input gathered_; ///< What the callbacks have seen since the last take_input().
    Input previous_;
    std::vector<Path> dropped_;
    Placement placement_;
};

/// A GL context for a command that shows nothing: a hidden window's if there is a display, since some drivers
/// share only with those, or else a headless one.
std::shared_ptr<void> open_hidden_context();

} // namespace kernelarium
