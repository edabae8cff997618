#pragma once

#include "engine/timing/bench.hpp"

namespace kernelarium::life {

void run_benchmarks(Bench& bench);

} // namespace kernelarium::life
