
#include "app/ui/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace kernelarium::ui {

namespace {

void show_track(const FrameRecord& record, Track track, double span) {
    text(name_of(track), colors::faint_text);
    ImGui::SameLine(em(4));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0f), ImGui::GetTextLineHeight());
    ImGui::InvisibleButton(name_of(track), size);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(corner, ImGui::GetItemRectMax(), colors::well);

    const auto x_of = [&](double time) {
        return corner.x + size.x * static_cast<float>(std::max(time - record.start, 0.0) / span);
    };
    const Slice* hovered = nullptr;
    for (const Slice& slice : record.slices) {
        if (track_of(slice.stage) != track) {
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
    if (hovered != nullptr) {
        tooltip(fmt::format("{}: {:.3f} ms", hovered->name, hovered->duration * 1000));
    }
}

} // namespace

void show_timeline(const FrameRecord& record) {
    double span = record.duration; // A GPU may go on drawing after the CPU has finished the frame.
    for (const Slice& slice : record.slices) {
        span = std::max(span, slice.start + slice.duration - record.start);
    }
    for (const Track track : all_tracks) {
        show_track(record, track, span);
    }
}

} // namespace kernelarium::ui
