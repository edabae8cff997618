#pragma once

#include "engine/core/clock.hpp"
#include "engine/timing/frame_record.hpp"

#include <imgui.h>

#include <array>

struct GLFWwindow;

namespace kernelarium::ui {

namespace colors {
constexpr ImU32 text = IM_COL32(226, 230, 238, 255);
constexpr ImU32 faint_text = IM_COL32(139, 148, 166, 255);
constexpr ImU32 panel = IM_COL32(19, 22, 30, 255);
constexpr ImU32 well = IM_COL32(33, 38, 51, 255);
constexpr ImU32 raised = IM_COL32(46, 53, 71, 255);
constexpr ImU32 accent = IM_COL32(62, 120, 232, 255);
constexpr ImU32 dim_accent = IM_COL32(41, 70, 128, 255);
constexpr ImU32 sheen = IM_COL32(255, 255, 255, 18);
constexpr ImU32 bright_accent = IM_COL32(116, 168, 255, 255);
constexpr ImU32 warning = IM_COL32(255, 196, 92, 255);
constexpr ImU32 alarm = IM_COL32(204, 62, 74, 255);
/// In the order of Stage.
constexpr std::array<ImU32, 4> stages{IM_COL32(88, 148, 255, 255), IM_COL32(255, 196, 92, 255),
                                      IM_COL32(72, 202, 160, 255), IM_COL32(176, 132, 240, 255)};
} // namespace colors

constexpr ImU32 color_of(Stage stage) {
    return colors::stages[static_cast<size_t>(stage)];
}

/// Every size in the panels is a multiple of the font's height, so that all of it scales on a HiDPI screen.
inline float em(float count) {
    return count * ImGui::GetFontSize();
}

inline ImFont* code_font() {
    return ImGui::GetIO().Fonts->Fonts.back();
}

/// ImGui with its back ends, font and style, for as long as this lives.
class Context {
public:
    struct Scale {
        float pixels = 1;      ///< To one of the theme's units.
        float pixel_ratio = 1; ///< Pixels to one of ImGui's units, which are the desktop's.

        bool operator==(const Scale&) const = default;
    };

    Context(GLFWwindow* window, Scale scale);
    ~Context();
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    /// Asking the window how things stand takes several round trips to the display server, so this does it only for a
    /// few frames after there is news.
    void begin_frame(bool has_news);
    static void draw();
    /// Keeps Escape from ImGui until the next frame. True if it was pressed while the last frame did that.
    static bool take_escape();

private:
    static constexpr int frames_to_settle = 3;

    int frames_to_ask_ = frames_to_settle;
    double began_at_ = now();
};

} // namespace kernelarium::ui
