#pragma once

#include "app/window/files.hpp"

namespace kernelarium::ui {

/// Lets the scene's simulation lay out its own widgets.
void show_simulation_controls(Session& session, Files& files);

} // namespace kernelarium::ui
