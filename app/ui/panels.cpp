#include "app/ui/panels.hpp"

#include "app/ui/bars.hpp"
#include "app/ui/overlays.hpp"
#include "app/ui/simulation_controls.hpp"
#include "app/ui/still_panels.hpp"
#include "app/ui/widgets.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>

namespace kernelarium::ui {

namespace {

constexpr float side_panel_width = 19.5f;
constexpr float widest_source_panel = 62;
constexpr float source_panel_share = 0.475f;
constexpr float profiler_height = 15;

void show_preset_picker(Session& session, Files& files, Actions& actions) {
    const float width = (ImGui::GetContentRegionAvail().x - 3 * ImGui::GetStyle().ItemSpacing.x) / 4;
    const std::string& current = session.preset_name();
    ImGui::SetNextItemWidth(-width - ImGui::GetStyle().ItemSpacing.x);
    if (ImGui::BeginCombo("##preset", current.empty() ? "Presets" : as_label(current).c_str(),
                          ImGuiComboFlags_HeightLarge)) {
        for (const BuiltInPreset& built_in : built_in_presets()) {
            if (built_in.preset.simulation != session.scene().type().name) {
                continue;
            }
            if (ImGui::Selectable(as_label(built_in.name).c_str(), built_in.name == current)) {
                session.load_preset(built_in.name);
            }
            tooltip(built_in.preset.description);
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine();
    if (button("Save…", "These parameters and this view, as a preset file", width)) {
        files.ask_to_save_preset();
    }
    action_button(actions.undo, width);
    ImGui::SameLine();
    action_button(actions.redo, width);
    ImGui::SameLine();
    if (button("Defaults", "Starts again with the default parameters, and no file open", width)) {
        session.load_preset("");
    }
    ImGui::SameLine();
    action_button(actions.tour, width);
}

void show_figures(const std::vector<Figure>& figures) {
    for (const Figure& figure : figures) {
        text(as_label(figure.name), colors::faint_text);
        ImGui::SameLine();
        const auto* whole = std::get_if<int64_t>(&figure.value);
        right_aligned_text(whole != nullptr ? with_separators(*whole)
                                            : fmt::format("{:.4g}", std::get<double>(figure.value)));
    }
}

} // namespace

Panels::Layout Panels::layout() const {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    if (!are_shown()) {
        return {{0, 0}, display};
    }
    const Preferences& preferences = session_.preferences();
    const float source = std::min(std::round(display.x * source_panel_share), em(widest_source_panel));
    return {{std::round(em(side_panel_width)), bar_height()},
            {display.x - (preferences.shows_source ? source : 0),
             display.y - bar_height() - (preferences.shows_profiler ? em(profiler_height) : 0)}};
}

Area Panels::room() const {
    const auto [low, high] = layout();
    const glm::vec2 scale(ImGui::GetIO().DisplayFramebufferScale.x, ImGui::GetIO().DisplayFramebufferScale.y);
    return {glm::vec2(low.x, low.y) * scale, glm::max(glm::vec2(high.x - low.x, high.y - low.y) * scale, 1.0f)};
}

void Panels::show() {
    if (!ImGui::IsAnyItemActive()) {
        session_.history().end_gesture();
    }
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const auto [low, high] = layout();
    if (are_shown()) {
        show_toolbar(session_, files_, actions_);
        show_status_bar(session_);
        show_side_panel(low.y, display.y - bar_height());
        if (session_.preferences().shows_profiler) {
            profiler_.show(session_, files_, {low.x, high.y}, {std::max(display.x - low.x, 1.0f), em(profiler_height)});
        }
        show_editor();
    }
    show_overlays(session_, files_, actions_, low, high);
    ImGui::Render();
}

void Panels::show_editor() {
    if (are_shown() && session_.preferences().shows_source) {
        const auto [low, high] = layout();
        const ImVec2 size(std::max(ImGui::GetIO().DisplaySize.x - high.x, 1.0f), std::max(high.y - low.y, 1.0f));
        show_source_panel(session_, files_, {high.x, low.y}, size);
    }
}

void Panels::show_side_panel(float top, float bottom) {
    begin_fixed("side", {0, top}, {em(side_panel_width), std::max(bottom - top, 1.0f)}, ImGuiWindowFlags_NoBackground);
    mark_as_still();
    show_preset_picker(session_, files_, actions_);
    const Scene& scene = session_.scene();
    if (const Path& file = scene.file().empty() ? scene.recipe().file : scene.file(); !file.empty()) {
        wrapped_text(file.filename(), colors::bright_accent);
    }
    wrapped_text(session_.scene().type().mouse_help, colors::faint_text);
    ImGui::Separator();
    if (session_.frame_history().are_of(session_.scene())) {
        show_figures(session_.frame_history().figures());
        show_simulation_controls(session_, actions_);
    }
    parameters_.show(session_, files_);
    ImGui::End();
}

} // namespace kernelarium::ui
