#include "app/ui/parameter_panel.hpp"

#include "app/ui/widgets.hpp"
#include "engine/core/text.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

namespace kernelarium::ui {

namespace {

constexpr float label_width = 8.2f;

std::string number_format(const Parameter& parameter, double number) {
    const bool is_whole = parameter.type == ParameterType::integer || std::abs(number) >= 1000;
    std::string format = is_whole ? "%.0f" : "%.3g";
    format += parameter.unit.empty() || parameter.unit == "°" ? "" : " ";
    for (const char letter : parameter.unit) {
        format.append(letter == '%' ? 2 : 1, letter);
    }
    return format;
}

/// How far along its slider a number lies. A logarithmic one that starts at zero goes by its least visible step.
float share_of_slider(const Parameter& parameter, double number) {
    const double least = parameter.type == ParameterType::integer ? 1 : 0.001;
    const auto along = [&](double value) { return parameter.logarithmic ? std::log(std::max(value, least)) : value; };
    const double length = along(parameter.slider.high) - along(parameter.slider.low);
    return length > 0 ? static_cast<float>(std::clamp((along(number) - along(parameter.slider.low)) / length, 0.0, 1.0))
                      : 0;
}

/// A slider is a bar that fills from zero, since a knob would hide its digits. This goes under the next item.
void draw_slider_bar(const Parameter& parameter, double number) {
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 high(low.x + ImGui::CalcItemWidth(), low.y + ImGui::GetFrameHeight());
    const auto [from, to] = std::minmax({share_of_slider(parameter, 0), share_of_slider(parameter, number)});
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float rounding = ImGui::GetStyle().FrameRounding;
    canvas.AddRectFilled(low, high, colors::well, rounding);
    if (from < to) {
        canvas.AddRectFilled({std::lerp(low.x, high.x, from), low.y}, {std::lerp(low.x, high.x, to), high.y},
                             colors::dim_accent, rounding);
    }
}

/// Ctrl-click types a value, which may lie outside the slider's range but not outside the limits.
bool edit_number(const Parameter& parameter, double& number) {
    ImGuiSliderFlags flags = ImGuiSliderFlags_NoRoundToFormat;
    flags |= parameter.logarithmic ? ImGuiSliderFlags_Logarithmic : 0;
    const std::string format = number_format(parameter, number);
    draw_slider_bar(parameter, number);
    ImGui::PushStyleVar(ImGuiStyleVar_GrabMinSize, 1);
    for (const ImGuiCol unseen : {ImGuiCol_FrameBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}) {
        ImGui::PushStyleColor(unseen, 0U);
    }
    ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, colors::sheen);
    ImGui::PushStyleColor(ImGuiCol_FrameBgActive, colors::sheen);
    // The format also tells a logarithmic slider how near to zero it must reach.
    const bool changed = ImGui::SliderScalar("##value", ImGuiDataType_Double, &number, &parameter.slider.low,
                                             &parameter.slider.high, format.c_str(), flags);
    ImGui::PopStyleColor(5);
    ImGui::PopStyleVar();
    if (changed && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        number = *parse_number<double>(fmt::format("{:.3g}", number)); // A drag is no more exact than that.
    }
    number = parameter.type == ParameterType::integer ? std::round(number) : number;
    number = std::clamp(number, parameter.limits.low, parameter.limits.high);
    return changed;
}

bool edit_vector(const Parameter& parameter, glm::dvec3& vector) {
    const auto per_pixel = static_cast<float>(parameter.slider.high - parameter.slider.low) / 500;
    return ImGui::DragScalarN("##value", ImGuiDataType_Double, &vector.x, 3, per_pixel, &parameter.limits.low,
                              &parameter.limits.high, "%.2f", ImGuiSliderFlags_AlwaysClamp);
}

bool edit_choice(const Parameter& parameter, std::string& chosen) {
    bool changed = false;
    if (ImGui::BeginCombo("##value", as_label(chosen).c_str(), ImGuiComboFlags_HeightLarge)) {
        for (const std::string& choice : parameter.choices) {
            if (ImGui::Selectable(as_label(choice).c_str(), choice == chosen)) {
                chosen = choice;
                changed = true;
            }
        }
        ImGui::EndCombo();
    }
    return changed;
}

bool edit_color(std::string& text) {
    glm::vec4 color = *parse_color(text);
    const bool changed = ImGui::ColorEdit3("##value", &color.r, ImGuiColorEditFlags_DisplayHex);
    text = format_color(color);
    return changed;
}

bool edit_gradient_text(std::string& text) {
    Gradient gradient = *Gradient::parse(text);
    const bool changed = edit_gradient(gradient);
    text = gradient.format();
    return changed;
}

bool edit(const Parameter& parameter, Value& value) {
    switch (parameter.type) {
    case ParameterType::flag:
        return ImGui::Checkbox("##value", &std::get<bool>(value));
    case ParameterType::vector:
        return edit_vector(parameter, std::get<glm::dvec3>(value));
    case ParameterType::choice:
        return edit_choice(parameter, std::get<std::string>(value));
    case ParameterType::color:
        return edit_color(std::get<std::string>(value));
    case ParameterType::gradient:
        return edit_gradient_text(std::get<std::string>(value));
    case ParameterType::text:
        return ImGui::InputText("##value", &std::get<std::string>(value));
    default:
        return edit_number(parameter, std::get<double>(value));
    }
}

std::string describe(const Parameter& parameter) {
    return fmt::format(
        "{}{}\n\n--set {} takes {}.\nCtrl-click a number to type it. Double-click the name for the default.",
        parameter.help, parameter.resets ? " A change starts the simulation again." : "", parameter.name,
        parameter.describe_allowed());
}

bool group_header(const std::string& group) {
    ImGui::Spacing();
    ImGui::PushStyleColor(ImGuiCol_Header, 0U);
    ImGui::PushStyleColor(ImGuiCol_Text, colors::bright_accent);
    const bool is_open = ImGui::CollapsingHeader(group.c_str(), ImGuiTreeNodeFlags_DefaultOpen);
    ImGui::PopStyleColor(2);
    return is_open;
}

} // namespace

void ParameterPanel::show(Session& session, Files& files) {
    const Parameters& params = session.scene().params();
    std::string group;
    bool is_open = false;
    ImGui::PushID(session.scene().type().name.c_str());
    for (const Parameter& parameter : params.schema()) {
        if (!params.hold(parameter.conditions)) {
            continue;
        }
        if (parameter.group != group) {
            group = parameter.group;
            is_open = group_header(group);
        }
        if (is_open) {
            ImGui::PushID(parameter.name.c_str());
            show_row(session, files, parameter);
            ImGui::PopID();
        }
    }
    ImGui::PopID();
}

void ParameterPanel::show_row(Session& session, Files& files, const Parameter& parameter) {
    const Parameters& params = session.scene().params();
    const std::string& name = parameter.name;
    const bool is_drafted = draft_ && draft_->name == name;
    Value value = is_drafted ? draft_->value : params.value(name);

    ImGui::AlignTextToFramePadding();
    text(as_label(name), value == params.default_value(name) ? colors::faint_text : colors::text);
    tooltip(describe(parameter));
    if (ImGui::IsItemClicked() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        session.set_parameter(name, parameter.format(params.default_value(name)));
    }

    ImGui::SameLine(std::max(em(label_width), ImGui::GetItemRectSize().x + em(1.2f)));
    if (parameter.names_file) {
        if (button("…", "Choose a file")) {
            files.ask_for_parameter(name);
        }
        ImGui::SameLine();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool changed = edit(parameter, value);
    const bool waits =
        parameter.resets || parameter.rebuilds || parameter.type == ParameterType::text || ImGui::GetIO().WantTextInput;
    if (waits && ImGui::IsItemActive()) {
        if (changed) {
            draft_ = {name, value};
        }
    } else if (changed || is_drafted) {
        session.set_parameter(name, parameter.format(value));
        draft_.reset();
    }
    tooltip(parameter.help);
}

} // namespace kernelarium::ui
