
#include "app/ui/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace kernelarium::ui {

namespace {

bool gradient_bar(const Gradient& gradient, float width) {
    constexpr int pieces = 48;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float height = ImGui::GetFrameHeight();
    const bool clicked = ImGui::InvisibleButton("bar", {width, height});
    const auto color_at = [&](int piece) {
        const glm::vec4 color = gradient.srgb_at(static_cast<float>(piece) / pieces);
        return ImU32(ImColor(color.r, color.g, color.b, color.a));
    };
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(corner, ImGui::GetItemRectMax(), colors::well);
    for (int piece = 0; piece < pieces; ++piece) {
        canvas.AddRectFilledMultiColor({corner.x + width * piece / pieces, corner.y},
                                       {corner.x + width * (piece + 1) / pieces, corner.y + height}, color_at(piece),
                                       color_at(piece + 1), color_at(piece + 1), color_at(piece));
    }
    return clicked;
}

/// A stop cannot pass its neighbours, or the rows would swap under the mouse.
bool edit_stop(std::vector<Gradient::Stop>& stops, size_t index) {
    Gradient::Stop& stop = stops[index];
    bool changed = ImGui::ColorEdit4("##color", &stop.srgb.r,
                                     ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_AlphaBar |
                                         ImGuiColorEditFlags_AlphaPreviewHalf);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(em(9));
    changed |= ImGui::SliderFloat("##position", &stop.position, 0, 1, "at %.3f");
    stop.position = std::clamp(stop.position, index > 0 ? stops[index - 1].position : 0,
                               index + 1 < stops.size() ? stops[index + 1].position : 1);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(em(8));
    changed |= ImGui::SliderFloat("##opacity", &stop.srgb.a, 0, 1, "opacity %.2f");
    ImGui::SameLine();
    if (button("×", "Remove this stop") && stops.size() > 1) {
        stops.erase(stops.begin() + static_cast<ptrdiff_t>(index));
        return true;
    }
    return changed;
}

void add_stop_in_widest_gap(Gradient& gradient) {
    float from = 0;
    float widest = 0;
    float middle = 0;
    for (size_t i = 0; i <= gradient.stops.size(); ++i) {
        const float to = i < gradient.stops.size() ? gradient.stops[i].position : 1;
        if (to - from > widest) {
            widest = to - from;
            middle = std::round((from + to) * 500) / 1000;
        }
        from = to;
    }
    gradient.stops.push_back({middle, gradient.srgb_at(middle)});
}

} // namespace

bool edit_gradient(Gradient& gradient) {
    if (gradient_bar(gradient, std::max(ImGui::CalcItemWidth(), 1.0f))) {
        ImGui::OpenPopup("stops");
    }
    bool changed = false;
    if (ImGui::BeginPopup("stops")) {
        gradient_bar(gradient, em(21));
        for (size_t i = 0; i < gradient.stops.size(); ++i) {
            ImGui::PushID(static_cast<int>(i));
            changed |= edit_stop(gradient.stops, i);
            ImGui::PopID();
        }
        if (gradient.stops.size() < Gradient::max_stops && button("Add a stop", "")) {
            add_stop_in_widest_gap(gradient);
            changed = true;
        }
        ImGui::EndPopup();
    }
    return changed;
}

} // namespace kernelarium::ui
