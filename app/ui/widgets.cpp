#include "app/ui/widgets.hpp"

#include <algorithm>

namespace kernelarium::ui {

void text(const std::string& words, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(words.c_str());
    ImGui::PopStyleColor();
}

void wrapped_text(const std::string& words, ImU32 color) {
    ImGui::PushTextWrapPos();
    text(words, color);
    ImGui::PopTextWrapPos();
}

void right_aligned_text(const std::string& words, ImU32 color) {
    const float spare = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(words.c_str()).x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0f));
    text(words, color);
}

void tooltip(const std::string& words) {
    if (!words.empty() && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsAnyItemActive()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(em(24));
        text(words);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

void caption(const std::string& words) {
    const ImVec2 corner = ImGui::GetItemRectMin();
    ImGui::GetWindowDrawList()->AddText({corner.x + em(0.4f), corner.y + em(0.15f)}, colors::text, words.c_str());
}

void draw_bars(std::span<const float> heights, ImU32 color) {
    const ImVec2 corner = ImGui::GetItemRectMin();
    const ImVec2 size = ImGui::GetItemRectSize();
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(corner, ImGui::GetItemRectMax(), colors::well);
    const float tallest = heights.empty() ? 0 : std::ranges::max(heights);
    for (size_t i = 0; i < heights.size(); ++i) {
        if (heights[i] > 0) {
            const float height = std::max(size.y * heights[i] / tallest, 1.0f);
            canvas.AddRectFilled({corner.x + size.x * i / heights.size(), corner.y + size.y - height},
                                 {corner.x + size.x * (i + 1) / heights.size(), corner.y + size.y}, color);
        }
    }
}

bool button(const std::string& label, const std::string& help, float width, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Button, color != 0 ? color : colors::well);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, color != 0 ? color : colors::raised);
    const bool clicked = ImGui::Button(label.c_str(), {width, 0});
    ImGui::PopStyleColor(2);
    tooltip(help);
    return clicked;
}

bool begin_table(const char* name, std::initializer_list<const char*> headings) {
    if (!ImGui::BeginTable(name, static_cast<int>(headings.size()),
                           ImGuiTableFlags_ScrollY | ImGuiTableFlags_PadOuterX)) {
        return false;
    }
    for (const char* heading : headings) {
        ImGui::TableSetupColumn(heading, heading == *headings.begin() ? ImGuiTableColumnFlags_WidthStretch
                                                                      : ImGuiTableColumnFlags_WidthFixed);
    }
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableHeadersRow();
    return true;
}

void cell(const std::string& words, ImU32 color) {
    ImGui::TableNextColumn();
    text(words, color);
}

void begin_fixed(const char* name, ImVec2 position, ImVec2 size, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(position);
    ImGui::SetNextWindowSize(size);
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing);
}

std::string as_label(std::string name) {
    std::ranges::replace(name, '_', ' ');
    std::ranges::replace(name, '-', ' ');
    name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
    return name;
}

std::string with_separators(int64_t number) {
    std::string digits = std::to_string(number);
    for (auto place = std::ssize(digits) - 3; place > (number < 0 ? 1 : 0); place -= 3) {
        digits.insert(digits.begin() + place, ',');
    }
    return digits;
}

} // namespace kernelarium::ui
