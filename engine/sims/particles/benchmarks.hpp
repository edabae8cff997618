#pragma once

#include "engine/timing/bench.hpp"

namespace kernelarium::particles {

void run_benchmarks(Bench& bench);

} // namespace kernelarium::particles
