#include "app/ui/bars.hpp"

#include "app/ui/frame_graph.hpp"
#include "app/ui/widgets.hpp"
#include "engine/core/text.hpp"
#include "engine/sims/registry.hpp"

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

void show_switcher(Session& session) {
    for (const SimulationType& type : simulation_types()) {
        const ImU32 color = &type == &session.scene().type() ? colors::accent : 0;
        if (button(type.title, fmt::format("Key {}", type.key), wide_button(), color)) {
            session.show(type);
        }
        ImGui::SameLine();
    }
}

void show_time_controls(Session& session) {
    if (button(session.paused ? "Play" : "Pause", "Space", em(3.8f), session.paused ? colors::accent : 0)) {
        session.paused = !session.paused;
    }
    ImGui::SameLine();
    if (button("Step", "One step of 1/60 s (full stop)")) {
        session.step_once();
    }
    ImGui::SameLine();
    if (button("Reset", "Start again with these parameters (R)")) {
        session.restart();
    }
}

void show_file_controls(Session& session) {
    if (button(
            "Open…",
            "A pattern, volume, heightmap, image, sketch, preset or saved run (Ctrl+O). Or drop it on the window.")) {
        session.ask_to_open();
    }
    ImGui::SameLine();
    const auto& exports = session.scene().type().exports;
    ImGui::BeginDisabled(exports.empty());
    if (button("Export…", fmt::format("As {} (Ctrl+E)", list_alternatives(exports)))) {
        session.ask_to_export();
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (button("Screenshot", "The picture without the panels, as a new PNG in the current folder (F12)")) {
        session.take_screenshot();
    }
}

void show_timing_controls(Session& session) {
    const float width = std::max(wide_button(), em(4.1f));
    const float start = ImGui::GetWindowContentRegionMax().x - 3 * width - 2 * ImGui::GetStyle().ItemSpacing.x;
    ImGui::SetCursorPosX(std::max(start, ImGui::GetCursorPosX()));
    if (button("Code", "Read and change the kernels while they run (F3)", width,
               session.shows_source ? colors::accent : 0)) {
        session.shows_source = !session.shows_source;
    }
    ImGui::SameLine();
    if (button("Profiler", "Where each frame's time goes (F2)", width, session.shows_profiler ? colors::accent : 0)) {
        session.shows_profiler = !session.shows_profiler;
    }
    ImGui::SameLine();
    const auto* recording = session.recording();
    if (button(recording != nullptr ? "Stop###record" : "Record###record",
               "Every frame's timings, as a new CSV in the current folder (F9)", width,
               recording != nullptr ? colors::alarm : 0)) {
        session.toggle_recording();
    }
}

void show_route_picker(Session& session) {
    Interop& interop = session.run().machine().interop;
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
        ImGui::EndCombo();
    }
    tooltip("The route by which kernels' output reaches OpenGL. It can be changed while running.");
}

void show_routes_passed_over(Interop& interop) {
    std::vector<std::string> names;
    std::string reasons;
    for (const RouteKind route : all_routes) {
        if (route < interop.route() && interop.obstacle(route)) {
            names.emplace_back(name_of(route));
            reasons +=
                fmt::format("{}{}: {}.", reasons.empty() ? "" : "\n\n", name_of(route), *interop.obstacle(route));
        }
    }
    if (!names.empty()) {
        ImGui::SameLine();
        text(fmt::format("These drivers cannot do {}. Why?", list_alternatives(names)), colors::faint_text);
        tooltip(reasons);
    }
}

void show_frame_rate(const std::deque<FrameRecord>& history) {
    constexpr double seconds_averaged = 0.5;
    double seconds = 0;
    int frames = 0;
    for (auto record = history.rbegin(); record != history.rend() && seconds < seconds_averaged; ++record, ++frames) {
        seconds += record->duration;
    }
    const float graph_width = em(std::lerp(4.0f, 9.0f, roominess()));
    const float start = ImGui::GetWindowContentRegionMax().x - graph_width - em(10.5f);
    ImGui::SetCursorPosX(std::max(start, ImGui::GetCursorPosX()));
    show_frame_graph(history, {graph_width, ImGui::GetFrameHeight()});
    if (frames > 0) {
        ImGui::SameLine();
        right_aligned_text(fmt::format("{:.1f} ms  ·  {:.0f} frames/s", seconds / frames * 1000, frames / seconds));
    }
}

} // namespace

float bar_height() {
    return ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y;
}

void show_toolbar(Session& session) {
    begin_fixed("toolbar", {0, 0}, {ImGui::GetIO().DisplaySize.x, bar_height()}, bar_flags);
    show_switcher(session);
    leave_gap();
    show_time_controls(session);
    leave_gap();
    show_file_controls(session);
    leave_gap();
    show_timing_controls(session);
    ImGui::End();
}

void show_status_bar(Session& session) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    Machine& machine = session.run().machine();
    const DeviceInfo& device = machine.device.info();
    begin_fixed("status", {0, display.y - bar_height()}, {display.x, bar_height()}, bar_flags);
    ImGui::AlignTextToFramePadding();
    text(device.name);
    tooltip(fmt::format("OpenCL: {}, driver {}\nOpenGL: {}, {}", device.platform_name, device.driver,
                        machine.gl.renderer, machine.gl.version));
    leave_gap();
    show_route_picker(session);
    show_routes_passed_over(machine.interop);
    leave_gap();
    show_frame_rate(session.history());
    ImGui::End();
}

} // namespace kernelarium::ui
