#pragma once

namespace kernelarium {
class Bench;
}

namespace kernelarium::terrain {

void run_benchmarks(Bench& bench);

} // namespace kernelarium::terrain
