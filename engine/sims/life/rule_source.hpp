#pragma once

#include "engine/formats/life/rule.hpp"
#include "engine/sims/life/circuit.hpp"

namespace kernelarium::life {

/// Whether the rule needs only the number of live cells among all eight neighbours.
bool uses_sums(const Rule& rule);

/// A small circuit for the rule. If it uses sums, its inputs are the ones and twos of three rows' sums and then the
/// cell; otherwise they are the nine cells in reading order.
Circuit rule_circuit(const Rule& rule, int parity, int fan_in);

/// The definitions that kernels/life/stage.cl needs.
std::string rule_source(const Rule& rule, int fan_in);

} // namespace kernelarium::life
