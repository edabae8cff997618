#include "app/ui/bars.hpp"

#include "app/ui/frame_graph.hpp"
#include "app/ui/still_panels.hpp"
#include "app/ui/widgets.hpp"

#include <fmt/core.h>

namespace kernelarium::ui {

namespace {

// The window is cleared to the panels' colour, which on a CPU is much quicker than blending a background.
constexpr ImGuiWindowFlags bar_flags =
    ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

/// From 0 on a screen of 1024 pixels to 1 on one of 1280, so that the toolbar fits either.
float roominess() {
    return std::clamp((ImGui::GetIO().DisplaySize.x - em(64)) / em(16), 0.0f, 1.0f);
}

/// 0, which fits the label, where room is short.
float wide_button() {
    return roominess() > 0.5f ? std::round(em(4 + 1.5f * roominess())) : 0;
}

void leave_gap() {
    ImGui::SameLine(0, std::round(em(std::lerp(0.45f, 1.2f, roominess()))));
}

void show_time_controls(Session& session, const Actions& actions) {
    action_button(actions.pause, em(3.8f), session.paused ? "Play###pause" : "Pause###pause");
    ImGui::SameLine();
    action_button(actions.step);
    ImGui::SameLine();
    action_button(actions.reset);
}

std::string label_recording(const Recording* recording) {
    const int seconds = recording != nullptr ? static_cast<int>(recording->seconds()) : 0;
    return recording != nullptr ? fmt::format("Stop {}:{:02}###record", seconds / 60, seconds % 60) : "Record###record";
}

void show_timing_controls(const Actions& actions, const Recording* recording) {
    const float width = std::max(wide_button(), em(4.1f));
    const float record_width = recording != nullptr ? std::max(width, em(5.2f)) : width;
    const float start =
        ImGui::GetWindowContentRegionMax().x - 2 * width - record_width - 2 * ImGui::GetStyle().ItemSpacing.x;
    ImGui::SetCursorPosX(std::max(start, ImGui::GetCursorPosX()));
    action_button(actions.source, width);
    ImGui::SameLine();
    action_button(actions.profiler, width);
    ImGui::SameLine();
    action_button(actions.record, record_width, label_recording(recording));
}

void show_device_picker(Session& session) {
    const GpuContext& gpu = session.gpu();
    const DeviceInfo& current = gpu.device.info();
    const float fitting = ImGui::CalcTextSize(current.name.c_str()).x + em(2.8f);
    ImGui::SetNextItemWidth(std::min(fitting, em(std::lerp(12.0f, 22.0f, roominess()))));
    if (ImGui::BeginCombo("##device", current.name.c_str())) {
        for (const CheckedDevice& device : session.scenes().catalog().devices()) {
            const DeviceInfo& info = device.info;
            const auto obstacle = DeviceCatalog::known_obstacle(device);
            if (ImGui::Selectable(fmt::format("{}  ·  {}##{}", info.name, info.platform_name, info.index).c_str(),
                                  info.index == current.index, obstacle ? ImGuiSelectableFlags_Disabled : 0) &&
                info.index != current.index) {
                session.switch_device(info.index);
            }
            tooltip(obstacle ? fmt::format("It cannot serve: {}.", *obstacle) : "");
        }
        ImGui::EndCombo();
    }
    tooltip(fmt::format("The OpenCL device. Changing it starts the scenes again, with their settings.\n\n"
                        "OpenCL: {}, driver {}\nOpenGL: {}, {}",
                        current.platform_name, current.driver, gpu.gl.renderer, gpu.gl.version));
}

void show_tier_picker(Session& session) {
    const auto label = [](Tier tier) {
        return by_tier(tier, "CPU sizes", "Small sizes", "Medium sizes", "Large sizes");
    };
    ImGui::SetNextItemWidth(em(8.2f));
    if (ImGui::BeginCombo("##tier", label(session.scene().params().tier()))) {
        const std::optional<Tier> fixed = session.scenes().fixed_tier;
        if (ImGui::Selectable("Follow the device", !fixed)) {
            session.set_tier(std::nullopt);
        }
        for (const Tier tier : all_tiers) {
            if (ImGui::Selectable(label(tier), tier == fixed)) {
                session.set_tier(tier);
            }
        }
        ImGui::EndCombo();
    }
    tooltip("The tier: how large scenes are by default. Changing it starts this scene again, and keeps the values "
            "that you have set.");
}

void show_route_picker(Session& session) {
    Interop& interop = session.gpu().interop;
    ImGui::SetNextItemWidth(em(9.5f));
    if (ImGui::BeginCombo("##route", std::string(name_of(interop.route())).c_str())) {
        for (const RouteKind route : all_routes) {
            const auto& obstacle = interop.obstacle(route);
            if (ImGui::Selectable(std::string(name_of(route)).c_str(), route == interop.route(),
                                  obstacle ? ImGuiSelectableFlags_Disabled : 0)) {
                session.switch_route(route);
            }
            tooltip(obstacle.value_or(""));
        }
        ImGui::Separator();
        for (const Order order : all_orders) {
            if (ImGui::Selectable(fmt::format("{} order", name_of(order)).c_str(), order == interop.order())) {
                session.set_order(order);
            }
            tooltip(order == Order::portable ? "The host waits for OpenGL, and then for OpenCL, in every frame."
                                             : "Two buffers, with fences and, where the driver has them, semaphores.");
        }
        ImGui::EndCombo();
    }
    tooltip(fmt::format("The route by which kernels' output reaches OpenGL. It can be changed while running.\n\n"
                        "The order is {}, and OpenGL waits for the kernels through {}.",
                        name_of(interop.order()), interop.describe_wait()));
}

void show_routes_passed_over(Interop& interop) {
    std::string reasons;
    for (const RouteKind route : all_routes) {
        if (route < interop.route() && interop.obstacle(route)) {
            reasons +=
                fmt::format("{}{}: {}.", reasons.empty() ? "" : "\n\n", name_of(route), *interop.obstacle(route));
        }
    }
    if (!reasons.empty()) {
        ImGui::SameLine();
        text("Why this route?", colors::faint_text);
        tooltip(reasons);
    }
}

void show_frame_rate(const FrameHistory::Frames& latest) {
    const std::deque<FrameRecord>& history = latest.records;
    constexpr double seconds_averaged = 0.5;
    double seconds = 0;
    int frames = 0;
    for (auto record = history.rbegin(); record != history.rend() && seconds < seconds_averaged; ++record, ++frames) {
        seconds += record->duration;
    }
    const float graph_width = em(std::lerp(4.0f, 9.0f, roominess()));
    const float start = ImGui::GetWindowContentRegionMax().x - graph_width - em(10.5f);
    ImGui::SetCursorPosX(std::max(start, ImGui::GetCursorPosX()));
    show_frame_graph(latest, {graph_width, ImGui::GetFrameHeight()});
    if (frames > 0) {
        ImGui::SameLine();
        right_aligned_text(fmt::format("{:.1f} ms  ·  {:.0f} frames/s", seconds / frames * 1000, frames / seconds));
    }
}

} // namespace

float bar_height() {
    return ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y;
}

void show_toolbar(Session& session, Files& files, const Actions& actions) {
    begin_fixed("toolbar", {0, 0}, {ImGui::GetIO().DisplaySize.x, bar_height()}, bar_flags);
    mark_as_still();
    for (const Action& simulation : actions.simulations) {
        action_button(simulation, wide_button());
        ImGui::SameLine();
    }
    leave_gap();
    show_time_controls(session, actions);
    leave_gap();
    show_menus(session, files, actions);
    ImGui::SameLine();
    action_button(actions.keys, 0, "Keys");
    leave_gap();
    show_timing_controls(actions, files.recording());
    ImGui::End();
}

void show_status_bar(Session& session) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    GpuContext& gpu = session.gpu();
    begin_fixed("status", {0, display.y - bar_height()}, {display.x, bar_height()}, bar_flags);
    ImGui::AlignTextToFramePadding();
    show_device_picker(session);
    ImGui::SameLine();
    show_tier_picker(session);
    ImGui::SameLine();
    show_route_picker(session);
    show_routes_passed_over(gpu.interop);
    leave_gap();
    show_frame_rate(session.frames());
    ImGui::End();
}

} // namespace kernelarium::ui
