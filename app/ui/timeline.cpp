#include "app/ui/timeline.hpp"

#include "app/ui/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace kernelarium::ui {

void Timeline::follow_pointer() {
    constexpr double least_width = 1e-4;
    const ImGuiIO& io = ImGui::GetIO();
    const float pixels = ImGui::GetItemRectSize().x;
    if (ImGui::IsItemHovered()) {
        const double width =
            ImGui::IsMouseDoubleClicked(0) ? 1 : std::clamp(width_ * std::pow(1.4, -io.MouseWheel), least_width, 1.0);
        left_ += (io.MousePos.x - ImGui::GetItemRectMin().x) / pixels * (width_ - width);
        width_ = width;
    }
    left_ = std::clamp(left_ - (ImGui::IsItemActive() ? io.MouseDelta.x / pixels * width_ : 0), 0.0, 1 - width_);
}

void Timeline::show_track(const FrameRecord& record, Track track, double start, double seconds) {
    text(name_of(track), colors::faint_text);
    ImGui::SameLine(em(4));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0f), ImGui::GetTextLineHeight());
    ImGui::InvisibleButton(name_of(track), size);
    follow_pointer();
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(corner, ImGui::GetItemRectMax(), colors::well);

    const auto x_of = [&](double time) {
        return corner.x +
               size.x * static_cast<float>(std::clamp(((time - start) / seconds - left_) / width_, 0.0, 1.0));
    };
    const Slice* hovered = nullptr;
    for (const Slice& slice : record.slices) {
        if (track_of(slice.stage) != track || x_of(slice.start) == x_of(slice.start + slice.duration + 1e-7)) {
            continue;
        }
        const ImVec2 low(x_of(slice.start), corner.y);
        const ImVec2 high(std::max(x_of(slice.start + slice.duration) - 1, low.x + 1), corner.y + size.y);
        canvas.AddRectFilled(low, high, color_of(slice.stage));
        if (ImGui::CalcTextSize(slice.name.c_str()).x + em(0.5f) < high.x - low.x) {
            canvas.AddText({low.x + em(0.25f), low.y}, colors::panel, slice.name.c_str());
        }
        hovered = ImGui::IsMouseHoveringRect(low, {high.x + 2, high.y}) ? &slice : hovered;
    }
    tooltip(hovered != nullptr ? fmt::format("{}: {:.3f} ms", hovered->name, hovered->duration * 1000)
                               : "Scroll to zoom, drag to move, and double-click to see it all.");
}

void Timeline::show(const FrameRecord& record) {
    double start = record.start; // A GPU may work on a frame before or after the CPU does.
    double end = record.start + record.duration;
    for (const Slice& slice : record.slices) {
        start = std::min(start, slice.start);
        end = std::max(end, slice.start + slice.duration);
    }
    for (const Track track : all_tracks) {
        show_track(record, track, start, end - start);
    }
}

} // namespace kernelarium::ui
