#include "app/ui/still_panels.hpp"

#include "app/ui/theme.hpp"

#include <glm/glm.hpp>

#include <algorithm>

namespace kernelarium::ui {

namespace {

void still_mark(const ImDrawList* /*list*/, const ImDrawCmd* /*command*/) {}

std::vector<ImDrawList*> windows(bool are_still) {
    const ImDrawData& data = *ImGui::GetDrawData();
    std::vector<ImDrawList*> lists;
    for (int i = 0; i < data.CmdListsCount; ++i) {
        if ((std::ranges::count(data.CmdLists[i]->CmdBuffer, &still_mark, &ImDrawCmd::UserCallback) > 0) == are_still) {
            lists.push_back(data.CmdLists[i]);
        }
    }
    return lists;
}

void draw_without(const std::vector<ImDrawList*>& lists) {
    std::vector<ImVector<ImDrawCmd>> set_aside(lists.size());
    const auto swap_commands = [&] {
        for (size_t i = 0; i < lists.size(); ++i) {
            lists[i]->CmdBuffer.swap(set_aside[i]);
        }
    };
    swap_commands();
    Context::draw();
    swap_commands();
}

size_t fingerprint_of(const std::vector<ImDrawList*>& lists) {
    size_t hash = 1;
    for (const ImDrawList* list : lists) {
        const std::string_view vertices(reinterpret_cast<const char*>(list->VtxBuffer.Data),
                                        list->VtxBuffer.size_in_bytes());
        hash = hash * 31 + std::hash<std::string_view>{}(vertices);
    }
    return hash;
}

} // namespace

void mark_as_still() {
    ImGui::GetWindowDrawList()->AddCallback(still_mark, nullptr);
}

void clear_to_panel_color(GLuint framebuffer) {
    const glm::vec4 color = glm::unpackUnorm4x8(colors::panel);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glClearBufferfv(GL_COLOR, 0, &color.r);
}

void StillPanels::draw_still(const Output& into) {
    const size_t fingerprint = fingerprint_of(windows(true));
    if (std::exchange(fingerprint_, fingerprint) != fingerprint || picture_.size() != into.size) {
        picture_.resize(into.size, {GL_BGRA});
        clear_to_panel_color(picture_.framebuffer());
        draw_without(windows(false));
    }
    glBlitNamedFramebuffer(picture_.framebuffer(), into.framebuffer, 0, 0, into.size.x, into.size.y, 0, 0, into.size.x,
                           into.size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, into.framebuffer);
}

void StillPanels::draw_rest() {
    draw_without(windows(true));
}

} // namespace kernelarium::ui
