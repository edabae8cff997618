#pragma once

#include "app/session/options.hpp"

namespace kernelarium {

void run_in_window(const Options& asked);

} // namespace kernelarium
