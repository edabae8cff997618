#pragma once

#include "app/session/files.hpp"

#include <imgui.h>

namespace kernelarium::ui {

/// An editor for the running simulation's kernels.
void show_source_panel(Session& session, Files& files, ImVec2 position, ImVec2 size);

} // namespace kernelarium::ui
