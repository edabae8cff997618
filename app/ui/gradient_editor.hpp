#pragma once

#include "engine/core/color.hpp"

namespace kernelarium::ui {

/// A bar that opens a list of stops when clicked. True when `gradient` has changed.
bool edit_gradient(Gradient& gradient);

} // namespace kernelarium::ui
