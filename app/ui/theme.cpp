#include "app/ui/theme.hpp"

#include "engine/assets/assets.hpp"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <utility>

namespace kernelarium::ui {

namespace {

constexpr float font_pixels = 16;

void load_font(std::string_view name, float pixels) {
    // Latin, Greek, Cyrillic, punctuation, superscripts, arrows and mathematics: for units and for file names.
    static constexpr std::array<ImWchar, 9> glyphs{0x20, 0x17f, 0x370, 0x45f, 0x2010, 0x209f, 0x2190, 0x226f, 0};
    const std::string_view font = asset(name);
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(font.data()), static_cast<int>(font.size()),
                                               std::round(pixels), &config, glyphs.data());
}

void paint(ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) {
        ImGui::GetStyle().Colors[part] = ImColor(color);
    }
}

void set_style(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {12, 8};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 5};
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 8;
    style.ScaleAllSizes(scale);
    style.WindowMinSize = {1, 1}; // Scaling it down would round it to 0, which ImGui refuses.

    paint(colors::text, {ImGuiCol_Text});
    paint(colors::faint_text, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    paint(colors::panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    paint(colors::well,
          {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TableHeaderBg, ImGuiCol_TableBorderLight, ImGuiCol_Tab});
    paint(colors::raised,
          {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_Header,
           ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive, ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab,
           ImGuiCol_ScrollbarGrabHovered, ImGuiCol_TableBorderStrong, ImGuiCol_TabHovered});
    paint(colors::accent, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_ButtonActive,
                           ImGuiCol_PlotHistogram, ImGuiCol_TextSelectedBg, ImGuiCol_TabActive});
    paint(colors::bright_accent, {ImGuiCol_CheckMark, ImGuiCol_PlotLines});
    paint(IM_COL32(0, 0, 0, 120), {ImGuiCol_ModalWindowDimBg});
    paint(0, {ImGuiCol_ScrollbarBg});
}

struct {
    bool is_wanted = false;
    bool was_pressed = false;
    bool is_in_frame = false;
} escape_key;

void filter_key(GLFWwindow* window, int key, int scancode, int action, int modifiers) {
    if (key == GLFW_KEY_ESCAPE && action != GLFW_RELEASE && escape_key.is_wanted) {
        escape_key.was_pressed = true;
    } else {
        ImGui_ImplGlfw_KeyCallback(window, key, scancode, action, modifiers);
    }
}

} // namespace

Context::Context(GLFWwindow* window, Scale scale) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    load_font("fonts/text", font_pixels * scale.pixels);
    load_font("fonts/code", font_pixels * scale.pixels);
    ImGui::GetIO().FontGlobalScale = 1 / scale.pixel_ratio;
    set_style(scale.pixels / scale.pixel_ratio);
    ImGui_ImplGlfw_InitForOpenGL(window, true);
    glfwSetKeyCallback(window, filter_key);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Context::~Context() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Context::begin_frame(bool has_news) {
    escape_key = {.is_in_frame = escape_key.was_pressed};
    ImGui_ImplOpenGL3_NewFrame();
    frames_to_ask_ = has_news ? frames_to_settle : frames_to_ask_;
    if (frames_to_ask_ > 0) {
        --frames_to_ask_;
        ImGui_ImplGlfw_NewFrame();
    }
    const double last_began_at = std::exchange(began_at_, now());
    ImGui::GetIO().DeltaTime = std::max(static_cast<float>(began_at_ - last_began_at), 1e-6f);
    ImGui::NewFrame();
}

bool Context::take_escape() {
    escape_key.is_wanted = true;
    return escape_key.is_in_frame;
}

void Context::draw() {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

} // namespace kernelarium::ui
