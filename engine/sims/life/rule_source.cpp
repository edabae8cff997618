#include "engine/sims/life/rule_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>
#include <random>

namespace kernelarium::life {

namespace {

// These take about a tenth of a second in all; longer walks gain little.
constexpr int walks = 3;
constexpr int gate_visits = 150'000;

constexpr int input(int index) {
    return Circuit::first_input + index;
}

/// The cases are shuffled, so that the first few are a fair sample.
std::vector<unsigned> shuffled(unsigned count) {
    std::vector<unsigned> cases(count);
    for (unsigned i = 0; i < count; ++i) {
        const unsigned mixed = i * 205 % count;
        cases[i] = mixed ^ mixed >> 3;
    }
    return cases;
}

std::vector<Circuit::Input> inputs_for(const std::vector<unsigned>& cases) {
    std::vector<Circuit::Input> inputs(std::countr_zero(cases.size()));
    for (size_t i = 0; i < cases.size(); ++i) {
        for (size_t bit = 0; bit < inputs.size(); ++bit) {
            inputs[bit].values[i] = (cases[i] >> bit & 1) != 0;
        }
    }
    return inputs;
}

/// The first `count` of the eight neighbours.
unsigned neighbours(unsigned count) {
    const unsigned ring = (1U << count) - 1;
    return (ring & 0xf) | (ring & 0xf0) << 1;
}

Circuit draft_from_sums(const Transitions& transitions, int fan_in) {
    const auto cases = shuffled(128);
    Demand demand;
    for (size_t i = 0; i < cases.size(); ++i) {
        const unsigned pair = (cases[i] >> 2 & 3) + (cases[i] >> 4 & 3);
        const unsigned alive = cases[i] >> 6;
        if (pair != (alive != 0 ? 0 : 6)) { // The cell is one of the six in the pair of rows.
            const unsigned cells = neighbours((cases[i] & 3) + pair - alive) | alive * centre_bit;
            (transitions[cells] ? demand.on : demand.off).set(i);
        }
    }
    auto inputs = inputs_for(cases);
    for (int i = 2; i < 6; ++i) {
        inputs[i].shared = true;
    }
    Circuit circuit(inputs, fan_in);
    const auto [ones, carry] = circuit.add(input(2), input(4), input(0));
    const auto [twos, fours] = circuit.add(input(3), input(5), input(1));
    circuit.decide(demand, std::array{fours, twos, carry, ones, input(6)});
    return circuit;
}

Circuit draft_from_cells(const Transitions& transitions, Neighbourhood neighbourhood, int fan_in) {
    const auto cases = shuffled(512);
    Demand demand;
    for (size_t i = 0; i < cases.size(); ++i) {
        (transitions[cases[i]] ? demand.on : demand.off).set(i);
    }
    const Circuit blank(inputs_for(cases), fan_in);
    Circuit circuit = blank;
    if (neighbourhood == Neighbourhood::hexagonal) {
        const auto [ones, twos] = circuit.add(input(0), input(1), input(3));
        const auto [more_ones, more_twos] = circuit.add(input(5), input(7), input(8));
        circuit.decide(demand, std::array{twos, more_twos, ones, more_ones, input(4)});
    } else if (neighbourhood == Neighbourhood::von_neumann) {
        const auto [ones, twos] = circuit.add(input(1), input(3), input(5));
        circuit.decide(demand, std::array{twos, ones, input(7), input(4)});
    } else { // The size of a decision diagram depends on the order of its questions.
        std::array order{input(4), input(0), input(1), input(2), input(5), input(8), input(7), input(6), input(3)};
        circuit.decide(demand, order);
        std::mt19937 random(1);
        for (int attempt = 0; attempt < 40; ++attempt) {
            auto changed = order;
            const size_t first = random() % order.size();
            std::swap(changed[first], changed[random() % order.size()]);
            Circuit other = blank;
            other.decide(demand, changed);
            if (other.cost() <= circuit.cost()) {
                circuit = other;
                order = changed;
            }
        }
    }
    return circuit;
}

/// The body of apply_rule(), on one line.
std::string statements(const Circuit& circuit, bool from_sums, int fan_in) {
    std::vector<std::string> names{"(Word)0", "~(Word)0"};
    for (const char row : {'a', 'b', 'c'}) {
        for (const char* part : from_sums ? std::vector{"ones", "twos"} : std::vector{"west", "centre", "east"}) {
            names.push_back(fmt::format("{}.{}", row, part));
        }
    }
    if (from_sums) {
        names.emplace_back("alive");
    }
    constexpr std::array<std::string_view, 8> formulas{"(Word)0",   "~{0} & {1}", "{0} & ~{1}", "{0} ^ {1}",
                                                       "{0} & {1}", "{1}",        "{0}",        "{0} | {1}"};
    std::string text;
    for (const auto& [inputs, table] : circuit.gates()) {
        const std::string name = fmt::format("gate_{}", names.size());
        const auto [a, b, c] = std::array{names[inputs[0]], names[inputs[1]], names[inputs[2]]};
        text += fan_in == 3 ? fmt::format("LOP3({}, {}, {}, {}, {:#x}); ", name, a, b, c, table & 0xff)
                            : fmt::format("const Word {} = {}; ", name,
                                          fmt::format(fmt::runtime(formulas[(table & 0xf) >> 1]), b, c));
        names.push_back(name);
    }
    return fmt::format("{}return {};", text, names[circuit.output()]);
}

std::string body(const Rule& rule, int parity, int fan_in) {
    if (rule.stored_transitions(parity) == Rule::parse("B3/S23").transitions && uses_sums(rule)) {
        return "return conway(a, b, c, alive);";
    }
    return statements(rule_circuit(rule, parity, fan_in), uses_sums(rule), fan_in);
}

} // namespace

bool uses_sums(const Rule& rule) {
    for (unsigned cells = 0; cells < rule.transitions.size(); ++cells) {
        const unsigned alike = neighbours(std::popcount(cells & ~centre_bit)) | (cells & centre_bit);
        if (rule.transitions[cells] != rule.transitions[alike]) {
            return false;
        }
    }
    return true;
}

Circuit rule_circuit(const Rule& rule, int parity, int fan_in) {
    const Transitions transitions = rule.stored_transitions(parity);
    const Circuit draft = uses_sums(rule) ? draft_from_sums(transitions, fan_in)
                                          : draft_from_cells(transitions, rule.neighbourhood, fan_in);
    const int gates = static_cast<int>(draft.gates().size());
    Circuit best = draft;
    for (int walk = 0; walk < walks; ++walk) {
        Circuit circuit = draft;
        circuit.shrink(gate_visits / (10 + gates + gates * gates / 50), walk);
        if (circuit.cost() < best.cost()) {
            best = circuit;
        }
    }
    return best;
}

std::string rule_source(const Rule& rule, int fan_in) {
    static std::map<std::pair<std::string, int>, std::string> written;
    std::string& source = written[{rule.name, fan_in}];
    if (source.empty()) {
        source = fmt::format("#define PLANES {}\n#define STATES {}\n#define USES_SUMS {:d}\n#define EVEN_RULE {}\n",
                             rule.planes(), rule.states, uses_sums(rule), body(rule, 0, fan_in));
        if (rule.alternates()) {
            source += fmt::format("#define ODD_RULE {}\n", body(rule, 1, fan_in));
        }
    }
    return source;
}

} // namespace kernelarium::life
