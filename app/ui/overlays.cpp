#include "app/ui/overlays.hpp"

#include "app/ui/widgets.hpp"
#include "engine/core/text.hpp"

#include <fmt/chrono.h>

#include <cmath>

namespace kernelarium::ui {

namespace {

constexpr float margin = 0.6f;

/// A rounded window whose `pivot`, from (0, 0) to (1, 1), lies at `position`. Its height follows its contents.
class Card {
public:
    Card(const std::string& name, ImVec2 position, ImVec2 pivot, float width, ImU32 color = colors::panel) {
        ImGui::PushStyleColor(ImGuiCol_WindowBg, color);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.4f));
        ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(1), em(0.7f)});
        ImGui::SetNextWindowPos(position, ImGuiCond_Always, pivot);
        ImGui::SetNextWindowSize({std::min(width, ImGui::GetIO().DisplaySize.x), 0});
        ImGui::Begin(name.c_str(), nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
        ImGui::PopStyleVar(3);
        ImGui::PopStyleColor();
    }
    ~Card() { ImGui::End(); }
    Card(const Card&) = delete;
    Card& operator=(const Card&) = delete;
};

ImVec2 middle() {
    return ImGui::GetMainViewport()->GetCenter();
}

float third_of_row() {
    return (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
}

/// Newest first. A click dismisses one.
void show_messages(std::vector<Messages::Line>& lines, ImVec2 top_right, float room) {
    for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
        const std::string sentence = uppercase(line->text.substr(0, 1)) + line->text.substr(1);
        const float width =
            std::min({ImGui::CalcTextSize(sentence.c_str()).x + em(2.2f), em(32), std::max(room, em(12))});
        const Card card(fmt::format("message {}", line - lines.rbegin()), top_right, {1, 0}, width,
                        line->is_error ? colors::alarm : colors::raised);
        wrapped_text(sentence);
        if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
            line->ends_at = 0;
        }
        top_right.y += ImGui::GetWindowHeight() + em(margin);
    }
}

void show_video_clock(const VideoWriter& video, const Action& stop, ImVec2 top_left) {
    const Card card("video", top_left, {0, 0}, em(14.5f));
    const int64_t seconds = video.frames() / 60;
    ImGui::AlignTextToFramePadding();
    text(fmt::format("{}:{:02}", seconds / 60, seconds % 60));
    ImGui::SameLine(em(4.2f));
    if (button(fmt::format("Stop video ({})", key_label(stop)), video.path().string(), -FLT_MIN, colors::alarm)) {
        stop.run();
    }
}

void show_tour_caption(Session& session, const Tour& tour, ImVec2 bottom_left) {
    const Card card("tour", bottom_left, {0, 1}, em(24));
    text(as_label(tour.stop().name), colors::bright_accent);
    ImGui::SameLine();
    right_aligned_text(session.scene().type().title, colors::faint_text);
    wrapped_text(tour.stop().preset.description);
    ImGui::ProgressBar(tour.share_of_stop(), {-FLT_MIN, em(0.2f)}, "");
    if (button("Next", "")) {
        session.continue_tour();
    }
    ImGui::SameLine();
    if (button("Stay here", "Loads this preset, with its parameters")) {
        session.stay_at_tour_stop();
    }
    ImGui::SameLine();
    if (button("End the tour", "Back to where you were (Escape)")) {
        session.end_tour();
    }
}

void show_key_group(const Actions::Group& group) {
    text(group.title, colors::bright_accent);
    const float labels_at = ImGui::GetCursorPosX() + em(6.2f);
    for (const Action& action : group.members) {
        if (!action.key.empty()) {
            text(key_label(action), colors::faint_text);
            ImGui::SameLine();
            ImGui::SetCursorPosX(labels_at);
            text(action.label);
        }
    }
    ImGui::Spacing();
}

void show_keys(Session& session, Actions& actions) {
    const auto groups = actions.groups();
    const bool has_own = !groups.back().members.empty();
    const Card card("keys", middle(), {0.5f, 0.5f}, em(has_own ? 55 : 42));
    const auto show_column = [&](float left, std::span<const Actions::Group> members) {
        ImGui::SetCursorPos({em(left), em(0.7f)});
        ImGui::BeginGroup();
        std::ranges::for_each(members, show_key_group);
        ImGui::EndGroup();
    };
    if (has_own) {
        show_column(40.5f, std::span(groups).last(1));
    }
    show_column(1, std::span(groups).first(2));
    show_column(16, std::span(groups).subspan(2, 2));
    ImGui::Separator();
    wrapped_text(fmt::format("{}: {}.", session.scene().type().title, session.scene().type().mouse_help));
    wrapped_text("Parameters: Ctrl-click a number to type it, and double-click a name for its default.");
    if (button("Close", "Escape")) {
        session.shows_keys = false;
    }
}

void ask_about_unsaved_work(Session& session, Files& files, const SimulationType& type) {
    ImGui::SetNextWindowPos(middle(), ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize({em(24), 0});
    ImGui::OpenPopup("unsaved");
    if (!ImGui::BeginPopupModal("unsaved", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) {
        return;
    }
    text(fmt::format("Your work in {} is not saved", type.title), colors::warning);
    wrapped_text("What has been drawn, sculpted or eroded there would be lost.");
    ImGui::Spacing();
    const float width = third_of_row();
    if (button("Save…", "Saves the scene, and then goes on", width, colors::accent)) {
        const auto go_on = session.jobs().postpone();
        session.show(type);
        session.jobs().add([&files, go_on] { files.save_scene(go_on); });
    }
    ImGui::SameLine();
    if (button("Discard it", "", width)) {
        session.jobs().answer(true);
    }
    ImGui::SameLine();
    if (button("Cancel", "Escape", width)) {
        session.jobs().answer(false);
    }
    ImGui::EndPopup();
}

void offer_recovery(Session& session, ImVec2 bottom_middle) {
    const std::vector<Recovery::Offer> offers = session.recovery().offers();
    const Recovery::Offer& offer = offers.front();
    const Card card("recovery", bottom_middle, {0.5f, 1}, em(24));
    text(fmt::format("Unsaved work in {}", offer.type->title), colors::warning);
    if (offers.size() > 1) {
        ImGui::SameLine();
        right_aligned_text(fmt::format("and {} more", offers.size() - 1), colors::faint_text);
    }
    const std::tm time = fmt::localtime(offer.written_at);
    wrapped_text(fmt::format("An earlier run left it on {} {:%B at %H:%M}.", time.tm_mday, time));
    ImGui::Spacing();
    const float width = third_of_row();
    if (button("Restore it", "Opens it, paused", width, colors::accent)) {
        session.restore(offer);
    }
    ImGui::SameLine();
    if (button("Delete it", "", width)) {
        session.messages().attempt([&] { session.recovery().discard(offer); });
    }
    ImGui::SameLine();
    if (button("Not now", "It is offered again at the next start", width)) {
        session.recovery().postpone();
    }
}

/// A bar that slides to and fro stands for work of unknown length.
void show_bar(std::optional<double> fraction) {
    ImGui::ProgressBar(static_cast<float>(fraction.value_or(0)), {-FLT_MIN, em(0.4f)}, "");
    if (!fraction) {
        const float width = ImGui::GetItemRectSize().x / 4;
        const float left =
            ImGui::GetItemRectMin().x + 1.5f * width * static_cast<float>(1 + std::sin(3 * ImGui::GetTime()));
        ImGui::GetWindowDrawList()->AddRectFilled({left, ImGui::GetItemRectMin().y},
                                                  {left + width, ImGui::GetItemRectMax().y}, colors::accent,
                                                  ImGui::GetStyle().FrameRounding);
    }
}

} // namespace

void show_overlays(Session& session, Files& files, Actions& actions, ImVec2 low, ImVec2 high) {
    show_messages(session.messages().lines(), {high.x - em(margin), low.y + em(margin)},
                  high.x - low.x - em(2 * margin));
    if (const VideoWriter* video = session.recorder().video()) {
        show_video_clock(*video, actions.video, {low.x + em(margin), low.y + em(margin)});
    }
    if (const auto& tour = session.tour()) {
        show_tour_caption(session, *tour, {low.x + em(1), high.y - em(1)});
    } else if (!session.recovery().offers().empty()) {
        offer_recovery(session, {(low.x + high.x) / 2, high.y - em(1)});
    }
    if (session.shows_keys) {
        show_keys(session, actions);
    }
    if (const SimulationType* type = session.jobs().question()) {
        ask_about_unsaved_work(session, files, *type);
    } else if (ImGui::BeginPopupModal("unsaved")) {
        ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
}

void show_progress(const std::string& title, Progress& progress) {
    const Card card("progress", middle(), {0.5f, 0.5f}, em(24));
    const Progress::State state = progress.state();
    text(title);
    text(progress.is_cancelled() ? "Stopping…" : state.activity, colors::faint_text);
    show_bar(state.fraction);
    ImGui::Spacing();
    if (button("Cancel", "Escape")) {
        progress.cancel();
    }
}

} // namespace kernelarium::ui
