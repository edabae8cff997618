#include "app/ui/source_panel.hpp"

#include "app/ui/still_panels.hpp"
#include "app/ui/widgets.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

namespace kernelarium::ui {

namespace {

std::string short_name(const std::string& name) {
    return Path(name).parent_path().filename() / Path(name).filename();
}

std::string without_folder(std::string message, const std::string& file) {
    const std::string name = Path(file).filename();
    for (size_t at = message.find(file); at != std::string::npos; at = message.find(file, at + name.size())) {
        message.replace(at, file.size(), name);
    }
    return message;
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

void save_source(Session& session) {
    session.messages().attempt([&] { session.editor().save(session.reloader()); });
    session.stay_awake();
}

/// `set_aside` returns where it has kept a text, if anywhere.
void tell_where_kept(Session& session, const char* which, const std::function<Path()>& set_aside) {
    session.messages().attempt([&] {
        if (const Path file = set_aside(); !file.empty()) {
            session.messages().advise(fmt::format("{} is kept as {}", which, file.string()));
        }
    });
    session.stay_awake();
}

void show_source_buttons(Session& session, Files& files) {
    KernelReloader& reloader = session.reloader();
    SourceEditor& editor = session.editor();
    ImGui::SetNextItemWidth(std::max(ImGui::GetContentRegionAvail().x - em(23), em(6)));
    if (ImGui::BeginCombo("##file", short_name(editor.running().name).c_str(), ImGuiComboFlags_HeightLarge)) {
        for (const SourceFile& file : reloader.files()) {
            if (ImGui::Selectable(short_name(file.name).c_str(), file.name == editor.running().name)) {
                session.messages().attempt([&] { editor.open(reloader, file); });
            }
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine();
    if (button("Save and run", "Keeps the state and the parameters (Ctrl+S)", 0,
               editor.text() != editor.running().text ? colors::accent : 0)) {
        save_source(session);
    }
    ImGui::SameLine();
    if (button("Revert",
               "Back to the built-in text, or for your own file to what is on disk. Yours is kept beside it")) {
        tell_where_kept(session, "your unsaved text", [&] { return editor.revert(reloader); });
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

void ask_which_version(Session& session) {
    wrapped_text("This file has changed on disk since you began the text below. The version that you do not choose is "
                 "kept beside it.",
                 colors::warning);
    if (button("Save mine", "")) {
        tell_where_kept(session, "the other version", [&] { return session.editor().keep_mine(session.reloader()); });
    }
    ImGui::SameLine();
    if (button("Load the file", "")) {
        tell_where_kept(session, "your text", [&] { return session.editor().take_theirs(session.reloader()); });
    }
}

void show_code(Session& session, float height) {
    SourceEditor& editor = session.editor();
    ImGui::PushFont(code_font());
    ImGui::PushID(editor.loads()); // ImGui ignores a new text while one is being typed in.
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + em(1.8f));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::InputTextMultiline("##code", &editor.text(), {-FLT_MIN, std::max(height, 1.0f)},
                              ImGuiInputTextFlags_AllowTabInput);
    if (ImGui::IsItemActive() && Context::take_escape()) { // ImGui's own Escape would take back all the typing.
        ImGui::SetWindowFocus(nullptr);
    }
    const ImVec2 below = ImGui::GetCursorPos();
    ImGui::BeginChild("##code"); // Opening the editor's own window again is the way to its scroll position.
    const float scroll = ImGui::GetScrollY();
    mark_as_still();
    ImGui::EndChild();
    ImGui::SetCursorPos(below);
    draw_line_numbers(editor.text(), editor.running().name, session.reloader().problem(), corner, height, scroll);
    ImGui::PopID();
    ImGui::PopFont();
}

} // namespace

void show_source_panel(Session& session, Files& files, ImVec2 position, ImVec2 size) {
    const KernelReloader& reloader = session.reloader();
    SourceEditor& editor = session.editor();
    if (reloader.files().empty()) {
        return;
    }
    session.messages().attempt([&] { editor.follow(reloader); });

    begin_fixed("source", position, size, ImGuiWindowFlags_NoScrollbar);
    mark_as_still();
    show_source_buttons(session, files);
    if (editor.has_conflict()) {
        ask_which_version(session);
    }
    const std::string& problem = reloader.problem();
    show_code(session, ImGui::GetContentRegionAvail().y - (problem.empty() ? em(2.8f) : size.y / 4));
    if (std::exchange(session.wants_source_saved, false)) {
        save_source(session);
    }
    session.messages().attempt([&] { editor.keep_draft_when_due(); });
    ImGui::BeginChild("outcome");
    if (reloader.is_building()) {
        text("Building…", colors::faint_text);
    } else if (!problem.empty()) {
        wrapped_text(without_folder(problem, editor.running().name), colors::warning);
    } else {
        text(editor.text() == editor.running().text ? "This is built."
                                                    : "This differs from what is running. Save and run builds it.",
             colors::faint_text);
        const std::vector<std::string> warnings = session.scene().simulation().warnings();
        warnings.empty() ? text(reloader.path_of(editor.running().name), colors::faint_text)
                         : text(without_folder(warnings.front(), editor.running().name), colors::warning);
    }
    ImGui::EndChild();
    ImGui::End();
}

} // namespace kernelarium::ui
