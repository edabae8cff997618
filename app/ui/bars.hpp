#pragma once

#include "app/window/session.hpp"

namespace kernelarium::ui {

/// Along the top: the switcher, time controls, and what reads and writes files.
void show_toolbar(Session& session);
/// Along the bottom: the device, the route and the frame rate.
void show_status_bar(Session& session);

/// The height of either.
float bar_height();

} // namespace kernelarium::ui
