#include "app/ui/panels.hpp"

#include "app/ui/bars.hpp"
#include "app/ui/simulation_controls.hpp"
#include "app/ui/widgets.hpp"
#include "engine/core/clock.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>

namespace kernelarium::ui {

namespace {

constexpr float side_panel_width = 19.5f;
constexpr float widest_source_panel = 62;
constexpr float profiler_height = 15;
constexpr double seconds_for_notice = 5;
constexpr double seconds_for_error = 12;

void show_preset_picker(Session& session) {
    const float save_width = em(3.6f);
    ImGui::SetNextItemWidth(-save_width - ImGui::GetStyle().ItemSpacing.x);
    if (ImGui::BeginCombo("##preset", "Presets", ImGuiComboFlags_HeightLarge)) {
        for (const BuiltInPreset& built_in : built_in_presets()) {
            if (built_in.preset.simulation != session.scene().type().name) {
                continue;
            }
            if (ImGui::Selectable(as_label(built_in.name).c_str())) {
                session.load_preset(built_in.name);
            }
            tooltip(built_in.preset.description);
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine();
    if (button("Save…", "These parameters, as a preset file (Ctrl+S)", save_width)) {
        session.ask_to_save_preset();
    }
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

/// Newest at the top right. A click dismisses one.
void show_messages(std::vector<Message>& messages, float top) {
    std::erase_if(messages, [](const Message& message) {
        return now() - message.shown_at > (message.is_error ? seconds_for_error : seconds_for_notice);
    });
    const float width = std::min(em(30), ImGui::GetIO().DisplaySize.x);
    for (auto message = messages.rbegin(); message != messages.rend(); ++message) {
        ImGui::PushStyleColor(ImGuiCol_WindowBg, message->is_error ? colors::alarm : colors::raised);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.3f));
        begin_fixed(fmt::format("message {}", message - messages.rbegin()).c_str(),
                    {ImGui::GetIO().DisplaySize.x - width - em(0.6f), top + em(0.6f)}, {width, 0},
                    ImGuiWindowFlags_NoFocusOnAppearing);
        wrapped_text(message->text);
        if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
            message->shown_at = 0;
        }
        top += ImGui::GetWindowHeight() + em(0.6f);
        ImGui::End();
        ImGui::PopStyleVar();
        ImGui::PopStyleColor();
    }
}

} // namespace

Area Panels::show(Session& session) {
    Context::begin_frame();
    const float top = session.shows_panels ? bar_height() : 0;
    const ImGuiIO& io = ImGui::GetIO();
    float bottom = io.DisplaySize.y - top;
    const float left = session.shows_panels ? em(side_panel_width) : 0;
    float right = io.DisplaySize.x;
    if (session.shows_panels) {
        show_toolbar(session);
        show_status_bar(session);
        show_side_panel(session, top, bottom);
        if (session.shows_profiler) {
            bottom -= em(profiler_height);
            profiler_.show(session, {left, bottom}, {std::max(io.DisplaySize.x - left, 1.0f), em(profiler_height)});
        }
        if (session.shows_source) {
            right = std::round(std::max(right * 0.56f, right - em(widest_source_panel)));
            source_.show(session, {right, top},
                         {std::max(io.DisplaySize.x - right, 1.0f), std::max(bottom - top, 1.0f)});
        }
    } else if (session.has_picture()) {
        // Out of sight, a simulation's controls still serve its shortcuts, such as paste.
        begin_fixed("hidden controls", {-em(2 * side_panel_width), 0}, {em(side_panel_width), 1});
        show_simulation_controls(session);
        ImGui::End();
    }
    show_messages(session.messages(), top);
    ImGui::Render();
    const glm::vec2 scale(io.DisplayFramebufferScale.x, io.DisplayFramebufferScale.y);
    return {glm::vec2(left, top) * scale, glm::max(glm::vec2(right - left, bottom - top) * scale, 1.0f)};
}

void Panels::show_side_panel(Session& session, float top, float bottom) {
    begin_fixed("side", {0, top}, {em(side_panel_width), std::max(bottom - top, 1.0f)}, ImGuiWindowFlags_NoBackground);
    show_preset_picker(session);
    if (const Path& file = session.scene().recipe().file; !file.empty()) {
        wrapped_text(file.filename(), colors::bright_accent);
    }
    wrapped_text(session.scene().type().mouse_help, colors::faint_text);
    ImGui::Separator();
    show_figures(session.figures());
    if (session.has_picture()) {
        show_simulation_controls(session);
    }
    parameters_.show(session);
    ImGui::End();
}

} // namespace kernelarium::ui
