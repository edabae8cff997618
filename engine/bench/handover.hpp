#pragma once

#include "engine/timing/bench.hpp"

namespace kernelarium {

/// Times one frame of the least that a route must do: a kernel fills a shared vertex buffer, GL draws a few of its
/// points, and both finish.
void measure_handover(Interop& interop, size_t megabytes, Trial& trial);

/// That frame on each route that works, and its kernel alone.
void run_handover_benchmarks(Bench& bench);

} // namespace kernelarium
