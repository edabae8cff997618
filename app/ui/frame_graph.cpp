#include "app/ui/frame_graph.hpp"

#include "app/ui/widgets.hpp"
#include "engine/timing/distribution.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace kernelarium::ui {

namespace {

std::string describe(const FrameRecord& record) {
    std::string words = fmt::format("Frame {}: {:.2f} ms", record.frame, record.frame_ms());
    for (const Stage stage : all_stages) {
        words += fmt::format("\n{} {:.2f} ms", name_of(stage), record.stage_ms(stage).value_or(0));
    }
    return words;
}

/// Null unless there is one between this record and the one before.
const FrameHistory::Mark* mark_before(const FrameHistory::Frames& frames, size_t index) {
    if (index == 0) {
        return nullptr;
    }
    const auto mark =
        std::ranges::upper_bound(frames.marks, frames.records[index - 1].frame, {}, &FrameHistory::Mark::frame);
    return mark != frames.marks.end() && mark->frame <= frames.records[index].frame ? &*mark : nullptr;
}

} // namespace

double round_scale_up(double milliseconds) {
    const double power = std::pow(10, std::floor(std::log10(std::max(milliseconds, 0.01))));
    const double digit = milliseconds / power;
    return power * (digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

FrameGraph show_frame_graph(const FrameHistory::Frames& frames, ImVec2 size, std::span<const FrameTimes> saved) {
    const std::deque<FrameRecord>& history = frames.records;
    ImGui::InvisibleButton("frame graph", {std::max(size.x, 1.0f), std::max(size.y, 1.0f)});
    const ImVec2 corner = ImGui::GetItemRectMax();
    const float column = std::max(std::ceil(size.x / 160), 3.0f);
    const int count = std::min(static_cast<int>(size.x / column), static_cast<int>(history.size()));

    Distribution times;
    std::for_each_n(history.rbegin(), std::max(count, 0), [&](const auto& record) { times.add(record.frame_ms()); });
    saved = saved.last(std::min(saved.size(), static_cast<size_t>(std::max(size.x, 0.0f) / column)));
    std::ranges::for_each(saved, [&](const FrameTimes& frame) { times.add(frame.frame_ms()); });
    FrameGraph graph{round_scale_up(times.percentile(95)), nullptr};
    const auto height_of = [&](double ms) {
        return corner.y - size.y * static_cast<float>(std::min(ms / graph.top_ms, 1.0));
    };

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(ImGui::GetItemRectMin(), corner, colors::well);
    for (int age = 0; age < count; ++age) {
        const FrameRecord& record = history[history.size() - 1 - age];
        const float right = corner.x - age * column;
        double stacked = 0;
        const auto stack_up_to = [&](double ms, ImU32 color) {
            if (std::round(height_of(ms)) < std::round(height_of(stacked))) {
                canvas.AddRectFilled({right - column, height_of(ms)}, {right, height_of(stacked)}, color);
            }
            stacked = ms;
        };
        for (const Stage stage : all_stages) {
            stack_up_to(stacked + record.stage_ms(stage).value_or(0), color_of(stage));
        }
        stack_up_to(record.frame_ms(), colors::faint_text);
        const FrameHistory::Mark* mark = mark_before(frames, history.size() - 1 - age);
        if (mark != nullptr) {
            canvas.AddRectFilled({right - column, corner.y - size.y}, {right - column + 1, corner.y}, colors::warning);
        }
        if (ImGui::IsItemHovered() && static_cast<int>((corner.x - ImGui::GetMousePos().x) / column) == age) {
            graph.hovered = &record;
            tooltip(describe(record) + (mark != nullptr ? "\n\n" + mark->changes : ""));
        }
    }
    for (size_t age = 0; age < saved.size(); ++age) {
        canvas.PathLineTo({corner.x - (age + 0.5f) * column, height_of(saved.rbegin()[age].frame_ms())});
    }
    canvas.PathStroke(colors::text);
    return graph;
}

} // namespace kernelarium::ui
