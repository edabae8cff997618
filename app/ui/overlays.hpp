#pragma once

#include "app/window/actions.hpp"
#include "engine/core/progress.hpp"

#include <imgui.h>

namespace kernelarium::ui {

/// What floats over the picture, which lies between these corners: messages, the video's clock, the tour's caption,
/// the sheet of shortcuts, the offer of a recovery copy and the question about unsaved work.
void show_overlays(Session& session, Files& files, Actions& actions, ImVec2 low, ImVec2 high);

/// A card in the middle of the window, with a button that cancels the work.
void show_progress(const std::string& title, Progress& progress);

} // namespace kernelarium::ui
