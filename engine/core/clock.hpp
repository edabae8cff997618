#pragma once

#include <chrono>

namespace kernelarium {

/// Seconds on the host's steady clock. Every timing is brought onto this clock.
inline double now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace kernelarium
