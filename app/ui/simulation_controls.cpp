#include "app/ui/simulation_controls.hpp"

#include "app/ui/widgets.hpp"

#include <imgui_stdlib.h>

namespace kernelarium::ui {

namespace {

void show_tools(const std::vector<Action>& tools) {
    const auto count = static_cast<float>(tools.size());
    const float width = (ImGui::GetContentRegionAvail().x - (count - 1) * ImGui::GetStyle().ItemSpacing.x) / count;
    // Padding would push a label that nearly fills its button off centre.
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (const Action& tool : tools) {
        if (&tool != &tools.front()) {
            ImGui::SameLine();
        }
        if (button(tool.label + "##tool", help_with_key(tool), width, tool.is_on() ? colors::accent : 0)) {
            tool.run();
        }
    }
    ImGui::PopStyleVar();
}

class ImGuiControls final : public Controls {
public:
    ImGuiControls(Session& session, Actions& actions) : Controls(actions), session_(session) {}

    bool button(const std::string& label, const std::string& help, bool enabled) override {
        const float width = ImGui::CalcTextSize(label.c_str()).x + 2 * ImGui::GetStyle().FramePadding.x;
        if (ImGui::GetCursorPosY() == below_button_ && room_beside_button_ >= width) {
            ImGui::SameLine();
        }
        room_beside_button_ = ImGui::GetContentRegionAvail().x - width - ImGui::GetStyle().ItemSpacing.x;
        ImGui::BeginDisabled(!enabled);
        const bool clicked = ui::button(label, help);
        ImGui::EndDisabled();
        below_button_ = ImGui::GetCursorPosY();
        return clicked;
    }

    bool choice(std::span<const std::string> labels, int& chosen) override {
        const int before = chosen;
        std::vector<Action> tools;
        tools.reserve(labels.size());
        for (int i = 0; i < std::ssize(labels); ++i) {
            tools.push_back(
                {.label = labels[i], .run = [&chosen, i] { chosen = i; }, .is_on = [=] { return i == before; }});
        }
        show_tools(tools);
        return chosen != before;
    }

    bool text_entry(const std::string& button_label, std::string& typed) override {
        ImGui::PushID(button_label.c_str());
        const bool clicked = ui::button(button_label, "");
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-FLT_MIN);
        ImGui::InputText("##text", &typed, ImGuiInputTextFlags_AutoSelectAll);
        const bool entered = ImGui::IsItemDeactivated() && is_key_down(ImGuiKey_Enter);
        ImGui::PopID();
        return clicked || entered;
    }

    void text(const std::string& words) override { wrapped_text(words, colors::faint_text); }

    void progress(const std::string& label, float fraction) override {
        ImGui::ProgressBar(fraction, {-FLT_MIN, 0}, label.c_str());
        session_.stay_awake();
    }

    void plot(const std::string& label, std::span<const float> values) override {
        ImGui::SetNextItemWidth(-FLT_MIN);
        ImGui::PlotLines(("##" + label).c_str(), values.data(), static_cast<int>(values.size()), 0, nullptr, FLT_MAX,
                         FLT_MAX, {0, em(3.5f)});
        caption(label);
    }

    bool histogram(const std::string& label, std::span<const float> heights, Interval range, double& marker) override {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0f), em(4));
        ImGui::InvisibleButton(label.c_str(), size);
        const double before = marker;
        if (ImGui::IsItemActive()) {
            marker =
                std::lerp(range.low, range.high, std::clamp((ImGui::GetMousePos().x - corner.x) / size.x, 0.0f, 1.0f));
        }
        draw_bars(heights, colors::accent);
        const auto x = static_cast<float>(corner.x + size.x * (marker - range.low) / (range.high - range.low));
        ImGui::GetWindowDrawList()->AddLine({x, corner.y}, {x, corner.y + size.y}, colors::warning, 2);
        caption(label);
        return marker != before;
    }

private:
    Session& session_;
    float below_button_ = -1; ///< Where the cursor still is, if nothing has been added since the last button.
    float room_beside_button_ = 0;
};

} // namespace

void show_simulation_controls(Session& session, Actions& actions) {
    ImGuiControls controls(session, actions);
    const std::vector<Action> own = actions.of_simulation();
    std::vector<Action> tools;
    std::ranges::copy_if(own, std::back_inserter(tools),
                         [](const Action& each) { return each.place == Action::Place::tool; });
    show_tools(tools);
    for (const Action& action : own) {
        if (action.place == Action::Place::button &&
            controls.button(action.label, help_with_key(action), action.is_possible())) {
            session.messages().attempt(action.run);
        }
    }
    session.messages().attempt([&] { session.scene().simulation().show_controls(controls); });
}

} // namespace kernelarium::ui
