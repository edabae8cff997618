#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <span>
#include <vector>

namespace kernelarium::life {

/// A signal's value in each of the cases that a circuit must get right.
using Cases = std::bitset<512>;

/// What is asked of a signal. It may do as it likes in the cases that are in neither set.
struct Demand {
    Cases on;
    Cases off;

    bool is_met_by(const Cases& signal) const { return (on & ~signal).none() && (off & signal).none(); }
};

/// Bit 4a + 2b + c of `table` is the result for the inputs a, b and c, as in NVIDIA's LOP3 instruction.
/// A gate with two inputs has the constant 0 as its first.
struct Gate {
    std::array<int, 3> inputs{};
    unsigned table = 0;
};

/// Logic gates that compute one output. Signals are numbered: the constants 0 and 1, the inputs, and then the gates,
/// each after those that it reads.
class Circuit {
public:
    static constexpr int first_input = 2;

    struct Input {
        Cases values;
        bool shared = false; ///< A gate that depends only on shared inputs serves two cells, and so costs half.
    };

    /// `fan_in` is 3 for a device with a three-input logic instruction, or 2 for and, and-not, or and xor.
    Circuit(std::span<const Input> inputs, int fan_in);

    /// The sum and the carry of three signals.
    std::array<int, 2> add(int a, int b, int c);
    int exclusive_or(int a, int b);
    /// Makes the output a decision diagram that asks about `variables` in order. They must settle every case.
    void decide(const Demand& demand, std::span<const int> variables);
    /// Walks at random through circuits with the same output, and keeps the cheapest.
    void shrink(int moves, uint32_t seed);

    /// Instructions for each cell.
    double cost() const;
    int first_gate() const { return first_gate_; }
    std::span<const Gate> gates() const { return std::span(gates_).subspan(first_gate_); }
    int output() const { return output_; }

private:
    friend class Rewiring;

    int size() const { return static_cast<int>(gates_.size()); }
    Cases evaluate(const Gate& gate) const;
    int append(const Gate& gate);
    int choose(int condition, int if_set, int if_clear);
    int branch(const Demand& demand, std::span<const int> variables);
    void drop_unused();

    int fan_in_;
    int first_gate_;
    unsigned shared_inputs_ = 0; ///< A bit for each signal before the first gate.
    std::vector<Gate> gates_;    ///< One for every signal; those before the first gate are blank.
    std::vector<Cases> values_;
    Demand demand_;
    int output_ = 0;
};

} // namespace kernelarium::life
