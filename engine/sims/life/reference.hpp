#pragma once

#include "engine/formats/life/pattern.hpp"
#include "engine/formats/life/rule.hpp"

namespace kernelarium::life {

/// The plain way to run a rule, one cell at a time, for tests and benchmarks to check the kernels with.
/// It runs the cells of `box`, which wraps if the rule's grid does and otherwise has dead cells around it.
Pattern run_plainly(const Pattern& cells, const Rule& rule, const Box& box, int64_t from_generation, int generations);

} // namespace kernelarium::life
