#include "app/window/window.hpp"

#include "engine/core/error.hpp"
#include "engine/platform/gl_context.hpp"

#include <GLFW/glfw3.h>
#include <glm/glm.hpp>

#include <algorithm>
#include <array>
#include <map>

namespace kernelarium {

namespace {

constexpr glm::ivec2 usual_size{1280, 720};

bool is_on_a_monitor(glm::ivec2 point) {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    return std::any_of(monitors, monitors + count, [&](GLFWmonitor* monitor) {
        Area area{};
        glfwGetMonitorWorkarea(monitor, &area.corner.x, &area.corner.y, &area.size.x, &area.size.y);
        return point == glm::clamp(point, area.corner, area.corner + area.size - 1);
    });
}

std::string last_glfw_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason given";
}

/// Letters are named by what they type in the user's layout. Digits go by position, as some layouts shift them.
std::string name_key(int key, int scancode) {
    static const std::map<int, const char*> named{
        {GLFW_KEY_SPACE, "space"}, {GLFW_KEY_ESCAPE, "escape"}, {GLFW_KEY_ENTER, "enter"},
        {GLFW_KEY_TAB, "tab"},     {GLFW_KEY_DELETE, "delete"}, {GLFW_KEY_BACKSPACE, "backspace"},
        {GLFW_KEY_HOME, "home"},
    };
    if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) {
        return std::to_string(key - GLFW_KEY_0);
    }
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) {
        return fmt::format("f{}", key - GLFW_KEY_F1 + 1);
    }
    const char* name = named.contains(key) ? named.at(key) : glfwGetKeyName(key, scancode);
    return name != nullptr ? name : "";
}

/// A click can begin and end between two frames. It then lasts for one, and is released in the next.
Input::Button advance(Input::Button before, Input::Button events, bool may_start) {
    const bool pressed = events.pressed && may_start && !before.down;
    const bool down = pressed || (before.down && events.down);
    return {down, pressed};
}

} // namespace

Window::Library::Library() {
    if (glfwInit() == GLFW_FALSE) {
        throw Error("there is no display to open a window on ({}). Set DISPLAY, or run with --headless",
                    last_glfw_error());
    }
}

Window::Library::~Library() {
    glfwTerminate();
}

Window::Window(const Placement& placement, bool visible) : window_(nullptr, glfwDestroyWindow) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0); // Scenes are drawn into their own target.
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE); // Until it is in its place.
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, placement.size.x == 0 ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "kernelarium");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "kernelarium");
#ifdef GLFW_WAYLAND_APP_ID // Since GLFW 3.4.
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "kernelarium");
#endif
    const glm::ivec2 size = placement.size.x == 0 ? usual_size : placement.size;
    window_.reset(glfwCreateWindow(size.x, size.y, "Kernelarium", nullptr, nullptr));
    if (!window_) {
        refuse_old_gl(fmt::format("the display's driver did not give it ({})", last_glfw_error()));
    }
    glfwMakeContextCurrent(handle());
    load_gl(glfwGetProcAddress);
    if (placement.position && is_on_a_monitor(*placement.position)) {
        glfwSetWindowPos(handle(), placement.position->x, placement.position->y);
    }
    install_callbacks();
    if (placement.is_maximised) {
        glfwMaximizeWindow(handle());
    }
    if (visible) {
        glfwShowWindow(handle());
    }
}

void Window::note_placement() {
    glfwGetWindowSize(handle(), &size_.x, &size_.y);
    if (is_fullscreen()) {
        return;
    }
    placement_.is_maximised = glfwGetWindowAttrib(handle(), GLFW_MAXIMIZED) == GLFW_TRUE;
    if (!placement_.is_maximised) {
        glm::ivec2& position = placement_.position.emplace(0);
        glfwGetWindowPos(handle(), &position.x, &position.y);
        placement_.size = size_;
    }
}

Window& Window::hear(GLFWwindow* window) {
    Window& owner = *static_cast<Window*>(glfwGetWindowUserPointer(window));
    owner.has_heard_ = true;
    return owner;
}

void Window::install_callbacks() {
    glfwSetWindowUserPointer(handle(), this);
    // Asking for these would cost round trips to the X server in every frame.
    glfwGetFramebufferSize(handle(), &pixel_size_.x, &pixel_size_.y);
    glfwSetFramebufferSizeCallback(handle(), [](GLFWwindow* window, int width, int height) {
        hear(window).pixel_size_ = {width, height};
    });
    note_placement();
    const auto moved = [](GLFWwindow* window, int /*x*/, int /*y*/) { hear(window).note_placement(); };
    glfwSetWindowPosCallback(handle(), moved);
    glfwSetWindowSizeCallback(handle(), moved);
    glfwGetWindowContentScale(handle(), &content_scale_, nullptr);
    glfwSetWindowContentScaleCallback(
        handle(), [](GLFWwindow* window, float scale, float /*vertical*/) { hear(window).content_scale_ = scale; });
    glfwSetWindowIconifyCallback(handle(),
                                 [](GLFWwindow* window, int is_so) { hear(window).is_minimised_ = is_so != 0; });
    is_hovered_ = glfwGetWindowAttrib(handle(), GLFW_HOVERED) == GLFW_TRUE;
    glfwSetCursorEnterCallback(handle(), [](GLFWwindow* window, int is_so) { hear(window).is_hovered_ = is_so != 0; });
    glfwGetCursorPos(handle(), &cursor_.x, &cursor_.y);
    glfwSetCursorPosCallback(handle(), [](GLFWwindow* window, double x, double y) { hear(window).cursor_ = {x, y}; });
    glfwSetWindowFocusCallback(handle(), [](GLFWwindow* window, int /*is_so*/) { hear(window); });

    glfwSetKeyCallback(handle(), [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
        Input& input = hear(window).gathered_;
        if (const std::string name = name_key(key, scancode); action == GLFW_PRESS && !name.empty()) {
            input.keys.push_back(fmt::format("{}{}{}", (modifiers & GLFW_MOD_CONTROL) != 0 ? "ctrl+" : "",
                                             (modifiers & GLFW_MOD_SHIFT) != 0 ? "shift+" : "", name));
        }
    });
    glfwSetMouseButtonCallback(handle(), [](GLFWwindow* window, int button, int action, int /*modifiers*/) {
        Input& input = hear(window).gathered_;
        if (button <= GLFW_MOUSE_BUTTON_MIDDLE) {
            Input::Button& state = *std::array{&input.left, &input.right, &input.middle}[button];
            state.down = action == GLFW_PRESS;
            state.pressed |= state.down;
        }
    });
    glfwSetScrollCallback(handle(), [](GLFWwindow* window, double /*across*/, double notches) {
        hear(window).gathered_.scroll += static_cast<float>(notches);
    });
    glfwSetDropCallback(handle(), [](GLFWwindow* window, int count, const char** paths) {
        hear(window).dropped_.assign(paths, paths + count);
    });
}

bool Window::is_fullscreen() const {
    return glfwGetWindowMonitor(handle()) != nullptr;
}

bool Window::is_asked_to_close() const {
    return glfwWindowShouldClose(handle()) == GLFW_TRUE;
}

bool Window::take_close_request() const {
    const bool was_asked = is_asked_to_close();
    glfwSetWindowShouldClose(handle(), GLFW_FALSE);
    return was_asked;
}

void Window::set_title(const std::string& title) {
    if (title != std::exchange(title_, title)) {
        glfwSetWindowTitle(handle(), title.c_str());
    }
}

void Window::set_vsync(bool on) {
    glfwSwapInterval(on ? 1 : 0);
}

void Window::toggle_fullscreen() const {
    if (is_fullscreen()) {
        const glm::ivec2 position = placement_.position.value_or(glm::ivec2(0));
        glfwSetWindowMonitor(handle(), nullptr, position.x, position.y, placement_.size.x, placement_.size.y,
                             GLFW_DONT_CARE);
    } else if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        const GLFWvidmode* mode = glfwGetVideoMode(monitor);
        glfwSetWindowMonitor(handle(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    }
}

void Window::restore() const {
    if (is_minimised_) {
        glfwRestoreWindow(handle());
    }
}

void Window::hide() const {
    glfwHideWindow(handle());
}

void Window::present() const {
    glfwSwapBuffers(handle());
}

void Window::poll_events() {
    glfwPollEvents();
}

bool Window::wait_for_events(double most_seconds) {
    const double began = glfwGetTime();
    glfwWaitEventsTimeout(most_seconds);
    return glfwGetTime() - began < most_seconds;
}

void Window::read_pointer(Input& input, const Area& area, bool panels_have_pointer) const {
    input.pointer =
        (glm::vec2(cursor_) * pixel_ratio() - glm::vec2(area.corner)) * glm::vec2(input.size) / glm::vec2(area.size);

    input.left = advance(previous_.left, gathered_.left, !panels_have_pointer);
    input.middle = advance(previous_.middle, gathered_.middle, !panels_have_pointer);
    input.right = advance(previous_.right, gathered_.right, !panels_have_pointer);
    const bool dragging = input.left.down || input.middle.down || input.right.down;
    const bool began = input.left.pressed || input.middle.pressed || input.right.pressed;
    input.hovering = dragging || (!panels_have_pointer && is_hovered_);
    input.motion = input.hovering && !began ? input.pointer - previous_.pointer : glm::vec2(0);
    input.scroll = panels_have_pointer ? 0 : gathered_.scroll;
}

Input Window::take_input(const Area& area, glm::ivec2 size, bool panels_have_pointer, bool panels_have_keyboard) {
    const auto held = [&](int key) { return !panels_have_keyboard && glfwGetKey(handle(), key) == GLFW_PRESS; };
    const auto axis = [&](int up, int down) { return static_cast<float>(held(up)) - static_cast<float>(held(down)); };

    Input input{.size = size};
    read_pointer(input, area, panels_have_pointer);
    input.shift = held(GLFW_KEY_LEFT_SHIFT) || held(GLFW_KEY_RIGHT_SHIFT);
    input.control = held(GLFW_KEY_LEFT_CONTROL) || held(GLFW_KEY_RIGHT_CONTROL);
    if (!input.control) {
        input.move = {axis(GLFW_KEY_D, GLFW_KEY_A), axis(GLFW_KEY_E, GLFW_KEY_Q), axis(GLFW_KEY_W, GLFW_KEY_S)};
    }
    std::ranges::copy_if(gathered_.keys, std::back_inserter(input.keys), [&](const std::string& key) {
        const bool is_function_key = key.size() > 1 && key[0] == 'f';
        return !panels_have_keyboard || is_function_key || key == "ctrl+s" || key == "ctrl+q";
    });
    gathered_ = {.left = {gathered_.left.down}, .middle = {gathered_.middle.down}, .right = {gathered_.right.down}};
    previous_ = input;
    return input;
}

std::shared_ptr<void> open_hidden_context() {
    try {
        return std::make_shared<Window>(Placement{glm::ivec2(64)}, false);
    } catch (const Error&) {
        return std::make_shared<HeadlessContext>();
    }
}

} // namespace kernelarium
