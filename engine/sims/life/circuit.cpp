#include "engine/sims/life/circuit.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <random>

namespace kernelarium::life {

namespace {

// A gate's table is its formula applied to these three.
constexpr unsigned in_a = 0xf0;
constexpr unsigned in_b = 0xcc;
constexpr unsigned in_c = 0xaa;

Cases where(const Cases& signal, bool is_set) {
    return is_set ? signal : ~signal;
}

} // namespace

Circuit::Circuit(std::span<const Input> inputs, int fan_in)
    : fan_in_(fan_in), first_gate_(first_input + static_cast<int>(inputs.size())), shared_inputs_(0b11),
      gates_(first_gate_), values_{Cases(), ~Cases()} {
    for (const Input& input : inputs) {
        shared_inputs_ |= unsigned{input.shared} << values_.size();
        values_.push_back(input.values);
    }
}

Cases Circuit::evaluate(const Gate& gate) const {
    const auto pick = [&](int input, const Cases& if_set, const Cases& if_clear) {
        return if_clear ^ (values_[gate.inputs[input]] & (if_set ^ if_clear));
    };
    const auto of_c = [&](int row) {
        return pick(2, values_[gate.table >> (row + 1) & 1], values_[gate.table >> row & 1]);
    };
    return pick(0, pick(1, of_c(6), of_c(4)), pick(1, of_c(2), of_c(0)));
}

/// Returns an earlier signal if one has the same values.
int Circuit::append(const Gate& gate) {
    const Cases value = evaluate(gate);
    const auto signal = static_cast<int>(std::ranges::find(values_, value) - values_.begin());
    if (signal == size()) {
        gates_.push_back(gate);
        values_.push_back(value);
    }
    return signal;
}

int Circuit::exclusive_or(int a, int b) {
    return append({{0, a, b}, in_b ^ in_c});
}

int Circuit::choose(int condition, int if_set, int if_clear) {
    if (fan_in_ == 3) {
        return append({{condition, if_set, if_clear}, (in_a & in_b) | (~in_a & in_c)});
    }
    return exclusive_or(if_clear, append({{0, condition, exclusive_or(if_set, if_clear)}, in_b & in_c}));
}

std::array<int, 2> Circuit::add(int a, int b, int c) {
    if (fan_in_ == 3) {
        return {append({{a, b, c}, in_a ^ in_b ^ in_c}), append({{a, b, c}, (in_a & in_b) | (in_c & (in_a | in_b))})};
    }
    const int differ = exclusive_or(a, b);
    return {exclusive_or(differ, c), choose(differ, c, a)};
}

int Circuit::branch(const Demand& demand, std::span<const int> variables) {
    const auto ready = std::ranges::find_if(values_, [&](const Cases& value) { return demand.is_met_by(value); });
    if (ready != values_.end()) {
        return static_cast<int>(ready - values_.begin());
    }
    const auto side = [&](bool is_set) {
        const Cases cases = where(values_[variables.front()], is_set);
        return branch({demand.on & cases, demand.off & cases}, variables.subspan(1));
    };
    const int if_clear = side(false);
    return choose(variables.front(), side(true), if_clear);
}

void Circuit::decide(const Demand& demand, std::span<const int> variables) {
    demand_ = demand;
    output_ = branch(demand, variables);
    drop_unused();
}

/// Also puts the gates back in order and their values up to date.
void Circuit::drop_unused() {
    const std::vector<Gate> earlier = gates_;
    gates_.resize(first_gate_);
    values_.resize(first_gate_);
    std::vector<int> renamed(earlier.size());
    const auto keep = [&](const auto& self, int signal) -> int {
        if (signal >= first_gate_ && renamed[signal] == 0) {
            Gate gate = earlier[signal];
            for (int& input : gate.inputs) {
                input = self(self, input);
            }
            renamed[signal] = append(gate);
        }
        return signal < first_gate_ ? signal : renamed[signal];
    };
    output_ = keep(keep, output_);
}

double Circuit::cost() const {
    std::vector<bool> shared(size());
    double total = 0;
    for (int signal = 0; signal < size(); ++signal) {
        if (signal < first_gate_) {
            shared[signal] = (shared_inputs_ >> signal & 1) != 0;
        } else {
            shared[signal] = std::ranges::all_of(gates_[signal].inputs, [&](int input) { return shared[input]; });
            total += shared[signal] ? 0.5 : 1;
        }
    }
    return total;
}

/// One move of the walk: it finds the cases in which a gate matters, and another way to get those right.
class Rewiring {
public:
    Rewiring(Circuit& circuit, std::mt19937& random)
        : circuit_(circuit), random_(random), target_(circuit.first_gate_ + below(circuit.gates().size())) {
        std::vector<Cases>& values = circuit_.values_;
        const Cases value = values[target_];
        const Cases output = values[circuit_.output_];
        std::vector<bool> affected(values.size());
        values[target_].flip();
        affected[target_] = true;
        for (int signal = Circuit::first_input; signal < circuit_.size(); ++signal) {
            const Gate& gate = circuit_.gates_[signal];
            if (std::ranges::any_of(gate.inputs, [&](int input) { return affected[input]; })) {
                affected[signal] = true;
                values[signal] = circuit_.evaluate(gate);
            } else if (signal != target_) {
                sources_.insert(sources_.begin() + below(sources_.size() + 1), signal);
            }
        }
        const Cases matters = (output ^ values[circuit_.output_]) & (circuit_.demand_.on | circuit_.demand_.off);
        demand_ = {value & matters, ~value & matters};
    }

    /// The circuit is of no use if this fails.
    bool apply() {
        std::optional<Gate> gate = find_wire();
        if (!gate) {
            gate = below(2) == 0 ? find_gate(demand_) : find_two_gates();
        }
        if (gate) {
            circuit_.gates_[target_] = *gate;
            circuit_.drop_unused();
        }
        return gate.has_value();
    }

private:
    int below(size_t limit) { return static_cast<int>(random_() % limit); }
    const Cases& value(int signal) const { return circuit_.values_[signal]; }

    std::optional<Gate> find_wire() const {
        const auto found = std::ranges::find_if(sources_, [&](int signal) { return demand_.is_met_by(value(signal)); });
        return found != sources_.end() ? std::optional(Gate{{0, 0, *found}, in_c}) : std::nullopt;
    }

    /// The gate on these inputs that meets the demand, if they tell apart all the cases that they must.
    std::optional<Gate> fit(const Demand& demand, const std::array<int, 3>& inputs) {
        const bool is_wide = circuit_.fan_in_ == 3;
        Gate gate{inputs};
        for (int row = 0; row < (is_wide ? 8 : 4); ++row) {
            const Cases cases = where(value(inputs[0]), (row & 4) != 0) & where(value(inputs[1]), (row & 2) != 0) &
                                where(value(inputs[2]), (row & 1) != 0);
            const bool on = (cases & demand.on).any();
            const bool off = (cases & demand.off).any() || (row == 0 && !is_wide);
            if (on && off) {
                return std::nullopt;
            }
            gate.table |= unsigned{on || (!off && below(2) == 0)} << row;
        }
        return gate;
    }

    std::optional<Gate> find_gate(const Demand& demand) {
        // Most choices of inputs fail on the first 64 cases, which are quick to try.
        const auto sample = [](const Cases& cases) { return (cases & Cases(~0ULL)).to_ullong(); };
        const uint64_t on = sample(demand.on);
        const uint64_t off = sample(demand.off);
        const auto mixes = [&](uint64_t cases) { return (cases & on) != 0 && (cases & off) != 0; };
        const auto splits = [&](uint64_t cases, uint64_t b, uint64_t c) {
            return !mixes(cases & b & c) && !mixes(cases & b & ~c) && !mixes(cases & ~b & c) && !mixes(cases & ~b & ~c);
        };
        std::vector<uint64_t> samples(sources_.size());
        std::ranges::transform(sources_, samples.begin(), [&](int signal) { return sample(value(signal)); });

        const bool is_wide = circuit_.fan_in_ == 3;
        for (size_t i = 0; i < (is_wide ? sources_.size() : 1); ++i) {
            const uint64_t a = is_wide ? samples[i] : 0;
            for (size_t j = is_wide ? i + 1 : 0; j < sources_.size(); ++j) {
                for (size_t k = j + 1; k < sources_.size(); ++k) {
                    if (!splits(~a, samples[j], samples[k]) || !splits(a, samples[j], samples[k])) {
                        continue;
                    }
                    if (const auto gate = fit(demand, {is_wide ? sources_[i] : 0, sources_[j], sources_[k]})) {
                        return gate;
                    }
                }
            }
        }
        return std::nullopt;
    }

    /// Picks all but one of the inputs at random, and looks for a new gate that supplies what they leave open.
    std::optional<Gate> find_two_gates() {
        const int a = circuit_.fan_in_ == 3 ? sources_[below(sources_.size())] : 0;
        const int b = sources_[below(sources_.size())];
        Demand rest;
        for (int row = 0; row < 4; ++row) {
            const Cases cases = where(value(a), (row & 2) != 0) & where(value(b), (row & 1) != 0);
            const Cases on = demand_.on & cases;
            const Cases off = demand_.off & cases;
            if (on.any() && off.any()) {
                const bool inverts = row != 0 && below(2) == 0;
                rest.on |= inverts ? off : on;
                rest.off |= inverts ? on : off;
            }
        }
        const auto inner = find_gate(rest);
        if (!inner) {
            return std::nullopt;
        }
        circuit_.gates_.push_back(*inner);
        circuit_.values_.push_back(circuit_.evaluate(*inner));
        return fit(demand_, {a, b, circuit_.size() - 1});
    }

    Circuit& circuit_;
    std::mt19937& random_;
    int target_;
    std::vector<int> sources_; ///< The signals that do not depend on the target, in random order.
    Demand demand_;
};

void Circuit::shrink(int moves, uint32_t seed) {
    constexpr double temperature = 0.5; // In instructions: how readily the walk goes uphill.
    std::mt19937 random(seed);
    Circuit current = *this;
    Circuit next = *this;
    for (int move = 0; move < moves && !current.gates().empty(); ++move) {
        next = current;
        const double allowance = -temperature * std::log((random() + 1.0) / std::mt19937::max());
        if (Rewiring(next, random).apply() && next.cost() <= current.cost() + allowance) {
            std::swap(current, next);
            if (current.cost() < cost()) {
                *this = current;
            }
        }
    }
}

} // namespace kernelarium::life
