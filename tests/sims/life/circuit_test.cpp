#include "engine/sims/life/rule_source.hpp"

#include <gtest/gtest.h>

#include <bit>

namespace kernelarium::life {
namespace {

bool evaluate(const Circuit& circuit, unsigned inputs) {
    std::vector<unsigned> signals{0, 1};
    for (int i = Circuit::first_input; i < circuit.first_gate(); ++i, inputs >>= 1) {
        signals.push_back(inputs & 1);
    }
    for (const auto& [from, table] : circuit.gates()) {
        signals.push_back(table >> (4 * signals[from[0]] + 2 * signals[from[1]] + signals[from[2]]) & 1);
    }
    return signals[circuit.output()] != 0;
}

/// The cell's own row is one of the two shared ones: `is_upper` says which.
unsigned as_sums(unsigned cells, bool is_upper) {
    const auto sum = [&](int row) { return static_cast<unsigned>(std::popcount(cells >> 3 * row & 7)); };
    return sum(0) | sum(is_upper ? 1 : 2) << 2 | sum(is_upper ? 2 : 1) << 4 | (cells & centre_bit) << 2;
}

void expect_circuit_follows(const Rule& rule, int fan_in) {
    const Circuit circuit = rule_circuit(rule, 1, fan_in);
    const Transitions expected = rule.stored_transitions(1);
    const bool from_sums = uses_sums(rule);
    for (unsigned cells = 0; cells < expected.size(); ++cells) {
        ASSERT_EQ(evaluate(circuit, from_sums ? as_sums(cells, true) : cells), expected[cells]) << rule.name;
        ASSERT_EQ(evaluate(circuit, from_sums ? as_sums(cells, false) : cells), expected[cells]) << rule.name;
    }
}

TEST(LifeCircuit, FollowsItsRuleInEveryNeighbourhood) {
    for (const char* name : {"B/S", "B/S012345678", "B3678/S34678", "B01/S3", "B245/S3H", "B13/S012V",
                             "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8"}) {
        expect_circuit_follows(Rule::parse(name), 2);
        expect_circuit_follows(Rule::parse(name), 3);
    }
}

// With the two gates of a row's sum, B3/S23 takes 7.5 gates of three inputs; with five, it takes 17 of two.
TEST(LifeCircuit, IsUnderTwiceTheSizeOfConwaysForAnIrregularRule) {
    const Rule rule = Rule::parse("B234568/S1567");
    EXPECT_LT(rule_circuit(rule, 0, 3).cost() + 2, 2 * 7.5);
    EXPECT_LT(rule_circuit(rule, 0, 2).cost() + 5, 2 * 17);
}

} // namespace
} // namespace kernelarium::life
