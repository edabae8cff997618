#include "app/ui/source_panel.hpp"

#include "app/ui/still_panels.hpp"
#include "app/ui/widgets.hpp"
#include "engine/core/clock.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

namespace kernelarium::ui {

namespace {

constexpr double seconds_between_drafts = 1;

std::string short_name(const std::string& name) {
    return Path(name).parent_path().filename() / Path(name).filename();
}

/// Lines that the compiler's log names are drawn in the colour of a warning.
void draw_line_numbers(const std::string& code, const std::string& name, const std::string& problem, ImVec2 corner,
                       float height, float scroll) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.PushClipRect({0, corner.y}, {corner.x, corner.y + height}, true);
    const auto lines = 1 + std::ranges::count(code, '\n');
    for (int line = 1 + static_cast<int>(scroll / em(1)); line <= lines && em(line - 1) - scroll < height; ++line) {
        const bool is_blamed = problem.find(fmt::format("{}:{}:", name, line)) != std::string::npos;
        const std::string number = std::to_string(line);
        canvas.AddText({corner.x - ImGui::CalcTextSize(number.c_str()).x - em(0.4f),
                        corner.y + ImGui::GetStyle().FramePadding.y + em(line - 1) - scroll},
                       is_blamed ? colors::warning : colors::faint_text, number.c_str());
    }
    canvas.PopClipRect();
}

} // namespace

void SourcePanel::keep_draft(Session& session) {
    if (std::exchange(needs_draft_, false)) {
        session.messages().attempt([&] { session.reloader().keep_draft(running_.name, text_); });
    }
    drafted_at_ = now();
}

void SourcePanel::open(Session& session, const SourceFile& file) {
    keep_draft(session);
    running_ = file;
    text_ = file.text;
    session.messages().attempt([&] { text_ = session.reloader().text_to_edit(file); });
    is_unsaved_ = false;
    ++loads_;
}

void SourcePanel::save(Session& session) {
    session.messages().attempt([&] {
        session.reloader().save(running_.name, text_);
        is_unsaved_ = needs_draft_ = false;
    });
    session.stay_awake();
}

void SourcePanel::show(Session& session, Files& files, ImVec2 position, ImVec2 size) {
    const KernelReloader& reloader = session.reloader();
    if (reloader.files().empty()) {
        return;
    }
    const auto current = std::ranges::find(reloader.files(), running_.name, &SourceFile::name);
    if (std::exchange(first_file_, reloader.files().front().name) != reloader.files().front().name ||
        current == reloader.files().end()) {
        open(session, reloader.files().front());
    } else if (current->text != running_.text && current->text != text_ && !is_unsaved_) {
        open(session, *current); // It was saved from another editor.
    } else {
        running_.text = current->text;
    }

    begin_fixed("source", position, size, ImGuiWindowFlags_NoScrollbar);
    mark_as_still();
    show_buttons(session, files);
    const std::string& problem = reloader.problem();
    show_editor(session, ImGui::GetContentRegionAvail().y - (problem.empty() ? em(2.8f) : size.y / 4));
    ImGui::BeginChild("outcome");
    if (reloader.is_building()) {
        text("Building…", colors::faint_text);
    } else if (!problem.empty()) {
        wrapped_text(problem, colors::warning);
    } else {
        text(text_ == running_.text ? "This is running." : "This differs from what is running. Save and run builds it.",
             colors::faint_text);
        text(reloader.path_of(running_.name), colors::faint_text);
    }
    ImGui::EndChild();
    ImGui::End();
}

void SourcePanel::show_buttons(Session& session, Files& files) {
    KernelReloader& reloader = session.reloader();
    ImGui::SetNextItemWidth(std::max(ImGui::GetContentRegionAvail().x - em(23), em(6)));
    if (ImGui::BeginCombo("##file", short_name(running_.name).c_str(), ImGuiComboFlags_HeightLarge)) {
        for (const SourceFile& file : reloader.files()) {
            if (ImGui::Selectable(short_name(file.name).c_str(), file.name == running_.name)) {
                open(session, file);
            }
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine();
    if (button("Save and run", "Keeps the state and the parameters (Ctrl+S)", 0,
               text_ != running_.text ? colors::accent : 0)) {
        save(session);
    }
    ImGui::SameLine();
    if (button("Revert", "Back to the built-in text, or for your own file to what is on disk")) {
        needs_draft_ = false;
        session.messages().attempt([&] { reloader.revert(running_.name); });
        open(session, SourceFile(running_));
    }
    ImGui::SameLine();
    if (button("Write out", "Puts these files in a folder, so that saving in any editor runs them")) {
        files.write_out_sources();
    }
    ImGui::SameLine();
    if (button("New sketch", "A new simulation in one file, from a short template")) {
        files.new_sketch();
    }
}

void SourcePanel::show_editor(Session& session, float height) {
    ImGui::PushFont(code_font());
    ImGui::PushID(loads_);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + em(1.8f));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (ImGui::InputTextMultiline("##code", &text_, {-FLT_MIN, std::max(height, 1.0f)},
                                  ImGuiInputTextFlags_AllowTabInput)) {
        is_unsaved_ = needs_draft_ = true;
    }
    const ImVec2 below = ImGui::GetCursorPos();
    ImGui::BeginChild("##code"); // Opening the editor's own window again is the way to its scroll position.
    const float scroll = ImGui::GetScrollY();
    mark_as_still();
    ImGui::EndChild();
    ImGui::SetCursorPos(below);
    draw_line_numbers(text_, running_.name, session.reloader().problem(), corner, height, scroll);
    ImGui::PopID();
    ImGui::PopFont();

    if (std::exchange(session.wants_source_saved, false)) {
        save(session);
    } else if (now() - drafted_at_ > seconds_between_drafts) {
        keep_draft(session);
    }
}

} // namespace kernelarium::ui
