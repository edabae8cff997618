#pragma once

#include "app/window/session.hpp"

namespace kernelarium::ui {

/// Lets the scene's simulation lay out its own widgets.
void show_simulation_controls(Session& session);

} // namespace kernelarium::ui
