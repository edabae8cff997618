#include "app/ui/bars.hpp"

#include "app/ui/widgets.hpp"
#include "engine/core/text.hpp"

#include <glm/common.hpp>

namespace kernelarium::ui {

namespace {

constexpr std::array menus{"File", "Share", "View"};

void show_item(const Action& action) {
    if (ImGui::MenuItem(action.label.c_str(), key_label(action).c_str(), action.is_on(), action.is_possible())) {
        action.run();
    }
    tooltip(action.help);
}

void show_main_item(const Action& action, const std::string& label) {
    if (button(fmt::format("{} ({})", label, key_label(action)), action.help, em(18), colors::accent)) {
        action.run();
        ImGui::CloseCurrentPopup();
    }
}

/// One of several, which leaves the menu open.
bool show_option(const std::string& label, bool is_chosen) {
    return ImGui::RadioButton(label.c_str(), is_chosen);
}

bool begin_menu(const char* label) {
    const bool is_clicked = button(label, "", 0, ImGui::IsPopupOpen(label) ? colors::raised : 0);
    const auto is_other_and_open = [&](const char* menu) { return menu != label && ImGui::IsPopupOpen(menu); };
    if (is_clicked || (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup) &&
                       std::ranges::any_of(menus, is_other_and_open))) {
        ImGui::OpenPopup(label);
    }
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + em(0.25f)});
    const bool is_open = ImGui::BeginPopup(label, ImGuiWindowFlags_NoMove);
    if (is_open && is_key_down(ImGuiKey_Escape)) {
        ImGui::CloseCurrentPopup();
    }
    return is_open;
}

void show_recent_files(Preferences& preferences, Files& files) {
    text(preferences.recent_files.empty() ? "No recent files" : "Recent", colors::faint_text);
    for (const Path& file : preferences.recent_files) {
        // The name is drawn apart, since ImGui would cut a label at "##".
        ImGui::PushID(file.c_str());
        const float left = ImGui::GetCursorPosX();
        if (ImGui::Selectable("##recent")) {
            files.open(file);
        }
        tooltip(file.string());
        ImGui::SameLine(left);
        text(file.filename());
        ImGui::PopID();
    }
    if (!preferences.recent_files.empty() && ImGui::MenuItem("Forget these")) {
        preferences.recent_files.clear();
    }
}

void show_file_menu(Session& session, Files& files, const Actions& actions) {
    show_item(actions.open);
    if (ImGui::MenuItem("New sketch")) {
        files.new_sketch();
    }
    if (ImGui::MenuItem("Save scene", session.preferences().shows_source ? "" : "Ctrl+S")) {
        files.save_scene();
    }
    tooltip("Everything that is needed to go on from here, with what you have drawn, sculpted and eroded");
    show_item(actions.save_as);
    if (ImGui::MenuItem("Save preset…")) {
        files.ask_to_save_preset();
    }
    tooltip("Only the parameters and the view");
    show_item(actions.export_scene);
    ImGui::Separator();
    show_recent_files(session.preferences(), files);
    ImGui::Separator();
    show_item(actions.quit);
}

void show_screenshot_sizes(glm::ivec2& size) {
    static const std::vector<std::pair<std::string, glm::ivec2>> usual{
        {"As shown", {0, 0}}, {"1080p", {1920, 1080}}, {"4K", {3840, 2160}}, {"8K", {7680, 4320}}};
    for (const auto& [label, each] : usual) {
        size = show_option(label, size == each) ? each : size;
        ImGui::SameLine();
    }
    ImGui::NewLine();
    if (size != glm::ivec2(0)) {
        ImGui::SetNextItemWidth(em(9));
        ImGui::InputInt2("pixels", &size.x);
        size = glm::clamp(size, 1, Image::max_side);
    }
}

void show_share_menu(Preferences& preferences, const Actions& actions) {
    text("Size of screenshots and videos", colors::faint_text);
    show_screenshot_sizes(preferences.screenshot_size);
    ImGui::Spacing();
    show_main_item(actions.screenshot, "Take a screenshot");
    show_main_item(actions.video, actions.video.is_on() ? "Stop the video" : "Record video");
    for (const std::string& extension : VideoWriter::extensions()) {
        if (show_option(uppercase(extension.substr(1)), extension == preferences.video_extension)) {
            preferences.video_extension = extension;
        }
        ImGui::SameLine();
    }
}

void show_view_menu(Preferences& preferences, const Actions& actions) {
    text("Picture quality", colors::faint_text);
    for (const QualityLevel& level : quality_levels) {
        if (show_option(as_label(std::string(level.name)), level.quality == preferences.quality)) {
            preferences.quality = level.quality;
        }
        tooltip(std::string(level.help));
        ImGui::SameLine();
    }
    ImGui::NewLine();
    ImGui::Separator();
    for (const Action* action :
         {&actions.fullscreen, &actions.panels, &actions.larger, &actions.smaller, &actions.tour, &actions.keys}) {
        show_item(*action);
    }
}

} // namespace

void show_menus(Session& session, Files& files, const Actions& actions) {
    if (begin_menu(menus[0])) {
        show_file_menu(session, files, actions);
        ImGui::EndPopup();
    }
    ImGui::SameLine();
    if (begin_menu(menus[1])) {
        show_share_menu(session.preferences(), actions);
        ImGui::EndPopup();
    }
    ImGui::SameLine();
    if (begin_menu(menus[2])) {
        show_view_menu(session.preferences(), actions);
        ImGui::EndPopup();
    }
}

void action_button(const Action& action, float width, const std::string& label) {
    ImGui::BeginDisabled(!action.is_possible());
    if (button(label.empty() ? action.label : label, help_with_key(action), width,
               action.is_on() ? colors::accent : 0)) {
        action.run();
    }
    ImGui::EndDisabled();
}

} // namespace kernelarium::ui
