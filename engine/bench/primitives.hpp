#pragma once

#include "engine/timing/bench.hpp"

namespace kernelarium {

/// Scan, sort and reduce on random numbers, each checked against the standard library.
void run_primitive_benchmarks(Bench& bench);

} // namespace kernelarium
