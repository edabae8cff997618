#pragma once

#include "app/window/actions.hpp"

namespace kernelarium::ui {

/// Lets the scene's simulation lay out its own widgets.
void show_simulation_controls(Session& session, Actions& actions);

} // namespace kernelarium::ui
