#pragma once

#include "app/window/actions.hpp"

namespace kernelarium::ui {

/// Along the top: the switcher, time controls, and the menus.
void show_toolbar(Session& session, Files& files, const Actions& actions);
/// Along the bottom: the device, the route and the frame rate.
void show_status_bar(Session& session);

/// The height of either.
float bar_height();

/// The toolbar's File, Share and View buttons, side by side, with their menus.
void show_menus(Session& session, Files& files, const Actions& actions);

/// A button that is lit while the action is on. An empty `label` is the action's own.
void action_button(const Action& action, float width = 0, const std::string& label = "");

} // namespace kernelarium::ui
