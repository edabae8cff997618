#include "app/ui/profiler_panel.hpp"

#include "app/ui/frame_graph.hpp"
#include "app/ui/widgets.hpp"
#include "engine/core/clock.hpp"
#include "engine/core/text.hpp"

#include <fmt/core.h>

namespace kernelarium::ui {

namespace {

constexpr double seconds_between_refreshes = 0.5;
constexpr size_t histogram_bins = 48;

/// The first column takes the spare width, and the others hold numbers. Close it with ImGui::EndTable().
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

void cell(const std::string& words, ImU32 color = colors::text) {
    ImGui::TableNextColumn();
    text(words, color);
}

void pick_group_size(Session& session, const std::string& kernel) {
    const auto& sizes = session.scenes().kernel_files().group_sizes;
    ImGui::TableNextColumn();
    if (!sizes.contains(kernel)) {
        return;
    }
    const GroupSize size = *sizes.at(kernel);
    ImGui::SetNextItemWidth(em(4));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.3f), 0});
    if (ImGui::BeginCombo(("##" + kernel).c_str(), std::to_string(size.current).c_str(), ImGuiComboFlags_HeightLarge)) {
        for (size_t choice = 1; choice <= size.most; choice *= 2) {
            if (ImGui::Selectable(std::to_string(choice).c_str(), choice == size.current)) {
                session.set_group_size(kernel, choice);
            }
        }
        ImGui::EndCombo();
    }
    ImGui::PopStyleVar();
    tooltip("Work-items in each work-group. This kernel gives the same result with any.");
}

std::vector<float> histogram_of(std::span<const double> values, double top) {
    std::vector<float> heights(histogram_bins);
    for (const double value : values) {
        ++heights[static_cast<size_t>(std::min(value / top * histogram_bins, histogram_bins - 1.0))];
    }
    return heights;
}

void show_figure(const std::string& name, const std::string& value, const std::string& definition) {
    cell(name, colors::faint_text);
    tooltip(definition);
    cell(value);
}

std::string describe_low(std::optional<double> rate) {
    return rate ? fmt::format("{:.0f} frames/s", *rate) : "not yet";
}

} // namespace

void ProfilerPanel::show(Session& session, Files& files, ImVec2 position, ImVec2 size) {
    if (now() - refreshed_at_ > seconds_between_refreshes) {
        refresh(session);
    }
    begin_fixed("profiler", position, size, ImGuiWindowFlags_NoBackground);
    const float tables_width = std::min(em(29), size.x * 0.56f);
    ImGui::BeginChild("frames", {-tables_width - em(0.8f), 0}, false, ImGuiWindowFlags_NoScrollbar);
    show_frames(session);
    ImGui::EndChild();
    ImGui::SameLine(0, em(0.8f));

    ImGui::BeginChild("tables");
    const auto tab = [&](const char* title, auto show_contents) {
        if (ImGui::BeginTabItem(title)) {
            show_contents();
            ImGui::EndTabItem();
        }
    };
    if (ImGui::BeginTabBar("tabs")) {
        tab("Kernels", [&] { show_kernels(session); });
        tab("Frame times", [&] { show_distribution(session); });
        tab("Compare", [&] { show_comparison(session, files); });
        tab("Record", [&] { show_recorder(files); });
        ImGui::EndTabBar();
    }
    ImGui::EndChild();
    ImGui::End();
}

void ProfilerPanel::refresh(Session& session) {
    refreshed_at_ = now();
    summary_ = {};
    series_ = {};
    for (const FrameRecord& record : session.frame_history().frames()) {
        summary_.add(record);
        append(series_, record);
    }
    differences_ = compare(session.frame_history().saved_run, {{session.scene().type().name, series_}});
    if (!session.frame_history().frames().empty() && (!session.paused || !inspected_)) {
        inspected_ = session.frame_history().frames().back();
    }
}

void ProfilerPanel::show_frames(Session& session) {
    for (const Stage stage : all_stages) {
        text(fmt::format("{} {:.2f}", name_of(stage), summary_.stage_ms[static_cast<size_t>(stage)].median()),
             color_of(stage));
        tooltip("The median, in milliseconds.");
        ImGui::SameLine(0, em(0.9f));
    }
    ImGui::NewLine();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const FrameGraph graph =
        show_frame_graph(session.frame_history().frames(), {room.x, room.y - 4 * ImGui::GetTextLineHeightWithSpacing()},
                         session.frame_history().saved_frame_ms(session.scene().type()));
    caption(fmt::format("{:g} ms", graph.top_ms));
    if (graph.hovered != nullptr) {
        inspected_ = *graph.hovered;
    }
    if (inspected_) {
        text(fmt::format("Frame {}, {:.2f} ms", inspected_->frame, inspected_->frame_ms()));
        ImGui::SameLine();
        right_aligned_text(session.paused ? "Point at another" : "Pause to inspect", colors::faint_text);
        show_timeline(*inspected_);
    }
}

void ProfilerPanel::show_kernels(Session& session) const {
    if (!begin_table("kernels", {"Kernel or pass", "Calls", "Median ms", "p99 ms", "Items/s", "Group"})) {
        return;
    }
    std::vector<const decltype(summary_.calls)::value_type*> rows;
    rows.reserve(summary_.calls.size());
    for (const auto& row : summary_.calls) {
        rows.push_back(&row);
    }
    std::ranges::stable_sort(rows, {}, [](const auto* row) { return row->second.stage; });
    for (const auto* row : rows) {
        const auto& [name, calls] = *row;
        cell(name, color_of(calls.stage));
        tooltip(name);
        cell(fmt::format("{:.3g}", static_cast<double>(calls.ms.count()) / summary_.frame_ms.count()));
        tooltip("Calls in a frame.");
        cell(fmt::format("{:.3f}", calls.ms.median()));
        cell(fmt::format("{:.3f}", calls.ms.percentile(99)));
        cell(calls.items > 0 ? describe_count(calls.items_per_second()) : "");
        pick_group_size(session, name);
    }
    ImGui::EndTable();
}

void ProfilerPanel::show_distribution(Session& session) const {
    const Distribution& ms = summary_.frame_ms;
    const double top = round_scale_up(ms.percentile(99));
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, std::max(ImGui::GetContentRegionAvail().y - em(4.6f), 1.0f)});
    draw_bars(histogram_of(series_.front(), top), colors::accent);
    caption(fmt::format("The last {} frames, from 0 to {:g} ms", ms.count(), top));
    if (ImGui::BeginTable("figures", 4)) {
        show_figure("Mean", fmt::format("{:.2f} ms", ms.mean()), "");
        show_figure("1% low", describe_low(summary_.low(1)), "The frame rate over the slowest 1% of the frames.");
        show_figure("Median", fmt::format("{:.2f} ms", ms.median()), "");
        show_figure("0.1% low", describe_low(summary_.low(0.1)), "The frame rate over the slowest 0.1% of the frames.");
        show_figure("p99", fmt::format("{:.2f} ms", ms.percentile(99)), "99% of the frames take no longer.");
        show_figure("Device memory", describe_bytes(session.gpu().device.bytes_in_use()),
                    "In OpenCL's buffers and the shared ones, for every simulation that has been shown.");
        ImGui::EndTable();
    }
}

void ProfilerPanel::show_comparison(Session& session, Files& files) const {
    if (button("Open a saved run…", "A timings file. Its frame times are drawn over the graph as a white line.")) {
        files.ask_to_open();
    }
    if (!session.frame_history().saved_run.empty()) {
        ImGui::SameLine();
        if (button("Close it", "")) {
            session.frame_history().saved_run.clear();
        }
        if (session.frame_history().saved_frame_ms(session.scene().type()).empty()) {
            wrapped_text("The saved run has no frames of this simulation.", colors::faint_text);
        }
    }
    if (!differences_.empty() && begin_table("comparison", {"Stage", "Saved ms", "Now ms", "Change", "Verdict"})) {
        for (const Difference& difference : differences_) {
            cell(difference.stage);
            cell(fmt::format("{:.3f}", difference.before_ms));
            cell(fmt::format("{:.3f}", difference.after_ms));
            cell(fmt::format("{:+.1f}%", difference.percent()));
            cell(difference.verdict(), difference.exceeds_noise() ? colors::warning : colors::faint_text);
        }
        ImGui::EndTable();
    }
}

void ProfilerPanel::show_recorder(Files& files) {
    wrapped_text("Record, or F9, writes every frame's timings to a new CSV in the current folder. It runs:",
                 colors::faint_text);
    ImGui::RadioButton("until stopped", &record_unit_, 0);
    ImGui::RadioButton("for a number of seconds", &record_unit_, 1);
    ImGui::RadioButton("for a number of frames", &record_unit_, 2);
    if (record_unit_ != 0) {
        ImGui::SetNextItemWidth(em(9));
        ImGui::InputInt(record_unit_ == 1 ? "seconds" : "frames", &record_amount_);
        record_amount_ = std::max(record_amount_, 1);
    }
    files.recording_duration = {.frames = record_unit_ == 2 ? std::optional<int64_t>(record_amount_) : std::nullopt,
                                .seconds = record_unit_ == 1 ? std::optional<double>(record_amount_) : std::nullopt};
}

} // namespace kernelarium::ui
