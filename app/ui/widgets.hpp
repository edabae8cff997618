#pragma once

#include "app/ui/theme.hpp"
#include "engine/core/color.hpp"
#include "engine/timing/frame_record.hpp"

#include <span>
#include <string>

namespace kernelarium::ui {

/// Text is never taken as a format, since some of it is the user's.
void text(const std::string& words, ImU32 color = colors::text);
void wrapped_text(const std::string& words, ImU32 color = colors::text);
void right_aligned_text(const std::string& words, ImU32 color = colors::text);
/// For the item just drawn.
void tooltip(const std::string& words);

/// Small words in the top left corner of the item just drawn.
void caption(const std::string& words);
/// Fills the item just drawn with a bar chart.
void draw_bars(std::span<const float> heights, ImU32 color);

/// `color` 0 is the usual one.
bool button(const std::string& label, const std::string& help, float width = 0, ImU32 color = 0);

/// Starts a window that stays where it is put. Close it with ImGui::End().
void begin_fixed(const char* name, ImVec2 position, ImVec2 size, ImGuiWindowFlags flags = 0);

/// "export_size" as "Export size".
std::string as_label(std::string name);
/// 1234567 as "1,234,567".
std::string with_separators(int64_t number);

/// The first column takes the spare width, and the others hold numbers. Close it with ImGui::EndTable().
bool begin_table(const char* name, std::initializer_list<const char*> headings);
void cell(const std::string& words, ImU32 color = colors::text);

/// A bar that opens a list of stops when clicked. True when `gradient` has changed.
bool edit_gradient(Gradient& gradient);

/// Before Dear ImGui 1.87, keys went by the back end's numbers.
inline bool is_key_down(ImGuiKey key) {
#if IMGUI_VERSION_NUM < 18700
    return ImGui::IsKeyDown(ImGui::GetKeyIndex(key));
#else
    return ImGui::IsKeyDown(key);
#endif
}

} // namespace kernelarium::ui
