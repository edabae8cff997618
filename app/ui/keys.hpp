#pragma once

#include <imgui.h>

namespace kernelarium::ui {

/// Before Dear ImGui 1.87, keys went by the back end's numbers.
inline bool is_key_down(ImGuiKey key) {
#if IMGUI_VERSION_NUM < 18700
    return ImGui::IsKeyDown(ImGui::GetKeyIndex(key));
#else
    return ImGui::IsKeyDown(key);
#endif
}

} // namespace kernelarium::ui
