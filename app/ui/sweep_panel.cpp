#include "app/ui/sweep_panel.hpp"

#include "app/ui/widgets.hpp"

#include <fmt/format.h>

#include <ranges>

namespace kernelarium::ui {

namespace {

/// Half, the same and twice, for a number.
std::vector<std::string> values_around(const Parameter& parameter, const Value& value) {
    const auto* number = std::get_if<double>(&value);
    if (number == nullptr) {
        return parameter.type == ParameterType::flag ? std::vector<std::string>{"false", "true"} : parameter.choices;
    }
    std::vector<std::string> values;
    for (const double factor : {0.5, 1.0, 2.0}) {
        const double scaled = std::clamp(*number * factor, parameter.limits.low, parameter.limits.high);
        values.push_back(parameter.format(parameter.type == ParameterType::integer ? std::round(scaled) : scaled));
    }
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

/// All that can be swept, with values to start from.
std::vector<SweepAxis> suggestions(Session& session) {
    std::vector<SweepAxis> axes{
        {"interop"}, {"order", {"portable", "overlapped"}}, {"device"}, {"size", {"640x360", "1280x720", "1920x1080"}}};
    for (const RouteKind route : all_routes) {
        if (!session.gpu().interop.obstacle(route)) {
            axes[0].values.emplace_back(name_of(route));
        }
    }
    for (const CheckedDevice& device : session.scenes().catalog().devices()) {
        if (!DeviceCatalog::known_obstacle(device)) {
            axes[2].values.push_back(std::to_string(device.info.index));
        }
    }
    const Parameters& params = session.scene().params();
    for (const Parameter& parameter : params.schema()) {
        if (const auto values = values_around(parameter, params.value(parameter.name));
            !values.empty() && params.hold(parameter.conditions)) {
            axes.push_back({parameter.name, values});
        }
    }
    for (const auto& [kernel, size] : session.scenes().kernel_files().group_sizes) {
        const auto has_run = [&name = kernel](const FrameRecord& record) {
            return std::ranges::any_of(
                record.slices, [&](const Slice& slice) { return slice.name.substr(0, slice.name.find('/')) == name; });
        };
        if (std::ranges::any_of(session.frames().records | std::views::reverse | std::views::take(20), has_run)) {
            axes.push_back({kernel, {"32", "64", "128", "256"}});
        }
    }
    return axes;
}

/// The stages' medians stacked up to the frame's, and a line from the 10th percentile of the frames to the 90th.
void plot(const Sweep::Row& row, double longest_ms) {
    ImGui::Dummy({em(14), ImGui::GetTextLineHeight()});
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const auto x_of = [&](double ms) {
        return std::lerp(low.x, high.x, static_cast<float>(std::min(ms / longest_ms, 1.0)));
    };
    const Distribution& frame = row.times.frame_ms;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(low, {x_of(frame.median()), high.y}, colors::faint_text);
    double stacked = 0;
    std::string help;
    for (const Stage stage : {Stage::compute, Stage::interop, Stage::draw}) {
        canvas.AddRectFilled({x_of(stacked), low.y}, {x_of(stacked + row.median_ms(stage)), high.y}, color_of(stage));
        stacked += row.median_ms(stage);
        help += fmt::format("{} {:.3f} ms\n", name_of(stage), row.median_ms(stage));
    }
    const float middle = (low.y + high.y) / 2;
    canvas.AddRectFilled({x_of(frame.percentile(10)), middle - 1}, {x_of(frame.percentile(90)) + 1, middle + 1},
                         colors::text);
    tooltip(fmt::format("{}The line spans 80% of the frames: {:.3f} to {:.3f} ms.", help, frame.percentile(10),
                        frame.percentile(90)));
}

void show_rows(const std::vector<Sweep::Row>& rows) {
    if (rows.empty() || !begin_table("rows", {"Values", "Frame ms", "Stages and spread"})) {
        return;
    }
    double longest_ms = 0;
    for (const Sweep::Row& row : rows) {
        longest_ms = std::max(longest_ms, row.times.frame_ms.percentile(90));
    }
    for (const Sweep::Row& row : rows) {
        cell(fmt::format("{}", fmt::join(row.values, ", ")));
        cell(row.problem.empty() ? fmt::format("{:.3f}", row.times.frame_ms.median()) : "");
        ImGui::TableNextColumn();
        row.problem.empty() ? plot(row, longest_ms) : text("Not timed", colors::warning);
        tooltip(row.problem);
    }
    ImGui::EndTable();
}

} // namespace

void SweepPanel::edit(Axis& axis, Session& session) {
    ImGui::PushID(&axis);
    ImGui::SetNextItemWidth(em(10));
    if (ImGui::BeginCombo("##name", axis.name.empty() ? "Vary…" : axis.name.c_str(), ImGuiComboFlags_HeightLarge)) {
        if (ImGui::Selectable("Nothing")) {
            axis = {};
        }
        for (const auto& [name, values] : suggestions(session)) {
            if (ImGui::Selectable(name.c_str(), name == axis.name)) {
                axis = {name};
                fmt::format_to_n(axis.values.data(), axis.values.size() - 1, "{}", fmt::join(values, ", "));
            }
        }
        ImGui::EndCombo();
    }
    tooltip("A route, an order, a device, a picture's size, a parameter, or a kernel's work-group size.");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-em(4.6f));
    ImGui::InputTextWithHint("##values", "Values, with commas between", axis.values.data(), axis.values.size());
    ImGui::PopID();
}

void SweepPanel::show(Session& session, Files& files) {
    if (std::exchange(type_, &session.scene().type()) != &session.scene().type()) {
        axes_ = {};
    }
    edit(axes_[0], session);
    ImGui::SameLine();
    if (button("Run", "Times a copy of this scene at each combination, and writes a new CSV in the current folder",
               em(4), colors::accent)) {
        std::vector<std::string> axes;
        for (const Axis& axis : axes_) {
            if (!axis.name.empty()) {
                axes.push_back(axis.name + "=" + axis.values.data());
            }
        }
        axes.empty() ? session.messages().tell("choose something to vary first") : files.run_sweep(axes);
    }
    if (!axes_[0].name.empty() || !axes_[1].name.empty()) {
        edit(axes_[1], session);
    }
    show_rows(files.swept_rows());
}

} // namespace kernelarium::ui
