#pragma once

#include "app/window/actions.hpp"

namespace kernelarium::ui {

/// Along the top: the switcher, time controls, and the menus.
void show_toolbar(Session& session, Files& files, const Actions& actions);
/// Along the bottom: the device, the route and the frame rate.
void show_status_bar(Session& session);

/// The height of either.
float bar_height();

} // namespace kernelarium::ui
