#pragma once

#include "engine/timing/bench.hpp"

namespace kernelarium::metaballs {

void run_benchmarks(Bench& bench);

} // namespace kernelarium::metaballs
