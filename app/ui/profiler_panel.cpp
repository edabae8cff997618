#include "app/ui/profiler_panel.hpp"

#include "app/session/json.hpp"
#include "app/ui/frame_graph.hpp"
#include "app/ui/widgets.hpp"
#include "engine/core/clock.hpp"
#include "engine/core/text.hpp"

#include <fmt/format.h>

namespace kernelarium::ui {

namespace {

constexpr double seconds_between_refreshes = 0.5;
constexpr int frames_in_table = 120; // Summing many more would itself cause a stutter.
constexpr size_t histogram_bins = 48;

void show_rate(const Summary::Calls& calls, const DeviceSpeed& ceiling) {
    const std::string items = calls.items > 0 ? describe_count(calls.items_per_second()) + " items/s" : "";
    if (calls.bytes == 0) {
        return cell(items);
    }
    const std::string rate = describe_bytes(calls.bytes_per_second()) + "/s";
    if (ceiling.bytes_per_second == 0) {
        cell(rate);
        return tooltip(items);
    }
    cell(fmt::format("{}, {:.0f}%", rate, 100 * calls.bytes_per_second() / ceiling.bytes_per_second));
    tooltip(fmt::format("Of the {}/s that this device's memory can give. {}", describe_bytes(ceiling.bytes_per_second),
                        items));
}

void pick_group_size(Session& session, const std::string& row) {
    const std::string kernel = row.substr(0, row.find('/'));
    const auto& sizes = session.scenes().kernel_files().group_sizes;
    ImGui::TableNextColumn();
    if (!sizes.contains(kernel)) {
        return;
    }
    const GroupSize size = *sizes.at(kernel);
    ImGui::SetNextItemWidth(em(4));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.3f), 0});
    if (ImGui::BeginCombo(("##" + row).c_str(), std::to_string(size.current).c_str(), ImGuiComboFlags_HeightLarge)) {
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

std::vector<float> histogram_of(const Series& frames, double top) {
    std::vector<float> heights(histogram_bins);
    for (const FrameTimes& frame : frames) {
        ++heights[static_cast<size_t>(std::min(frame.frame_ms() / top * histogram_bins, histogram_bins - 1.0))];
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
    const float tables_width = std::min(em(32), size.x * 0.64f);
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
        tab("Sweep", [&] { sweep_.show(session, files); });
        tab("Record", [&] { show_recorder(files); });
        ImGui::EndTabBar();
    }
    ImGui::EndChild();
    ImGui::End();
}

void ProfilerPanel::refresh(Session& session) {
    refreshed_at_ = now();
    frames_ = stepping_ = {};
    series_ = {};
    const FrameHistory::Frames& frames = session.frames();
    for (const FrameRecord& record : frames.since_last_mark()) {
        frames_.frame_ms.add(record.frame_ms());
        series_.push_back(FrameTimes::of(record));
    }
    for (const FrameRecord& record : frames.since_last_mark() | std::views::reverse) {
        if (record.steps > 0 && stepping_.frame_ms.count() < frames_in_table) {
            stepping_.add(record);
        }
    }
    comparison_ = {};
    if (const auto& saved = session.frame_history().saved_run; saved && !series_.empty()) {
        const std::string& name = session.scene().type().name;
        Run live;
        live.timings.simulations[name] = series_;
        live.settings = frames.settings;
        live.add_kernels(name, kernelarium::describe(Summaries{.stepping = stepping_}));
        comparison_ = Comparison(*saved, live);
    }
    if (!frames.records.empty() && (!session.paused || !inspected_)) {
        const auto stepping = std::find_if(frames.records.rbegin(), frames.records.rend(),
                                           [](const FrameRecord& each) { return each.steps > 0; });
        inspected_ = stepping != frames.records.rend() ? *stepping : frames.records.back();
    }
}

void ProfilerPanel::show_frames(Session& session) {
    for (const Stage stage : all_stages) {
        text(fmt::format("{} {:.2f}", name_of(stage), stepping_.stage_ms[static_cast<size_t>(stage)].median()),
             color_of(stage));
        tooltip("The median of the latest frames that step, in milliseconds.");
        ImGui::SameLine(0, em(0.9f));
    }
    ImGui::NewLine();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const FrameGraph graph =
        show_frame_graph(session.frames(), {room.x, room.y - 4 * ImGui::GetTextLineHeightWithSpacing()},
                         session.frame_history().saved_frames(session.scene().type()));
    caption(fmt::format("{:g} ms", graph.top_ms));
    if (graph.hovered != nullptr) {
        inspected_ = *graph.hovered;
    }
    if (inspected_) {
        text(fmt::format("Frame {}, {:.2f} ms", inspected_->frame, inspected_->frame_ms()));
        ImGui::SameLine();
        const char* hint = session.paused ? "Point at another" : "Pause to inspect";
        right_aligned_text(timeline_.zoom() > 1 ? fmt::format("Zoom {:.1f}×", timeline_.zoom()) : hint,
                           colors::faint_text);
        timeline_.show(*inspected_);
    }
}

void ProfilerPanel::show_kernels(Session& session) const {
    if (!begin_table("kernels", {"Kernel or pass", "Total ms", "Share", "Calls", "Rate", "Group"})) {
        return;
    }
    std::vector<std::pair<double, std::string>> rows;
    double all_ms = 0;
    for (const auto& [name, calls] : stepping_.calls) {
        if (calls.stage != Stage::present) { // That is a wait, and no cost.
            all_ms += rows.emplace_back(calls.total_ms() / stepping_.frame_ms.count(), name).first;
        }
    }
    std::ranges::sort(rows, std::greater());
    for (const auto& [ms, name] : rows) {
        const Summary::Calls& calls = stepping_.calls.at(name);
        cell(name, color_of(calls.stage));
        tooltip(name);
        cell(fmt::format("{:.3f}", ms));
        tooltip(
            fmt::format("All its calls in a frame that steps. One call takes {:.3f} ms, and 99% take at most {:.3f}.",
                        calls.ms.median(), calls.ms.percentile(99)));
        cell(fmt::format("{:.0f}%", 100 * ms / all_ms));
        cell(fmt::format("{:.3g}", static_cast<double>(calls.ms.count()) / stepping_.frame_ms.count()));
        show_rate(calls, session.gpu().device.info().speed);
        pick_group_size(session, name);
    }
    ImGui::EndTable();
}

void ProfilerPanel::show_distribution(Session& session) const {
    const Distribution& ms = frames_.frame_ms;
    const double top = round_scale_up(ms.percentile(99));
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, std::max(ImGui::GetContentRegionAvail().y - em(4.6f), 1.0f)});
    draw_bars(histogram_of(series_, top), colors::accent);
    caption(fmt::format("The last {} frames, from 0 to {:g} ms", ms.count(), top));
    if (ImGui::BeginTable("figures", 4)) {
        show_figure("Mean", fmt::format("{:.2f} ms", ms.mean()), "");
        show_figure("1% low", describe_low(frames_.low(1)), "The frame rate over the slowest 1% of the frames.");
        show_figure("Median", fmt::format("{:.2f} ms", ms.median()), "");
        show_figure("0.1% low", describe_low(frames_.low(0.1)), "The frame rate over the slowest 0.1% of the frames.");
        show_figure("p99", fmt::format("{:.2f} ms", ms.percentile(99)), "99% of the frames take no longer.");
        show_figure("Device memory", describe_bytes(session.gpu().device.bytes_in_use()),
                    "In OpenCL's buffers and the shared ones, for every simulation that has been shown.");
        ImGui::EndTable();
    }
}

void ProfilerPanel::show_comparison(Session& session, Files& files) const {
    if (button("Open a saved run…", "A timings file, or a log of MangoHud or PresentMon. Its frame times are drawn "
                                    "over the graph as a white line.")) {
        files.ask_to_open();
    }
    if (session.frame_history().saved_run) {
        ImGui::SameLine();
        if (button("Close it", "")) {
            session.frame_history().saved_run.reset();
        }
        if (session.frame_history().saved_frames(session.scene().type()).empty()) {
            wrapped_text("The saved run has no frames of this simulation.", colors::faint_text);
        }
    }
    if (!comparison_.notes.empty()) {
        ImGui::SameLine();
        text(fmt::format("{} note{}", comparison_.notes.size(), comparison_.notes.size() > 1 ? "s" : ""),
             colors::warning);
        tooltip(fmt::format("{}", fmt::join(comparison_.notes, "\n")));
    }
    if (!comparison_.differences.empty() &&
        begin_table("comparison", {"Stage", "Saved ms", "Now ms", "Change", "Verdict"})) {
        for (const Difference& difference : comparison_.differences) {
            cell(difference.name);
            cell(fmt::format("{:.3f}", difference.before_ms));
            cell(fmt::format("{:.3f}", difference.after_ms));
            cell(std::isfinite(difference.percent()) ? fmt::format("{:+.1f}%", difference.percent()) : "new");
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
    if (button("Save a report",
               "A new folder with the latest timings, a trace, the devices and a picture of the window")) {
        files.save_report();
    }
    files.recording_duration = {.frames = record_unit_ == 2 ? std::optional<int64_t>(record_amount_) : std::nullopt,
                                .seconds = record_unit_ == 1 ? std::optional<double>(record_amount_) : std::nullopt};
}

} // namespace kernelarium::ui
