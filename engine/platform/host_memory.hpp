#pragma once

#include <cstddef>

namespace kernelarium {

/// The computer's memory, or what `ulimit -v` or `ulimit -d` leaves this process if that is less.
size_t host_memory_bytes();

} // namespace kernelarium
