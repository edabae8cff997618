#pragma once

#include "engine/core/tier.hpp"

#include <glm/vec3.hpp>

#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace kernelarium {

/// Kernels see all but the last three.
enum class ParameterType { real, integer, flag, choice, color, vector, precise, text, gradient };

/// Numbers of every type are doubles. Choices, colours and gradients are held as their text.
using Value = std::variant<double, bool, glm::dvec3, std::string>;

/// Holds while a parameter has one of some values.
struct Condition {
    std::string parameter;
    std::vector<std::string> values;
};

/// The value that a parameter starts with while some conditions hold.
struct Default {
    Value value;
    std::map<Tier, Value> on_gpus; ///< See key_of().
    std::vector<Condition> conditions;
};

struct Interval {
    double low = 0;
    double high = 0;
};

/// What one `// @param` line declares.
struct Parameter {
    std::string name;
    ParameterType type = ParameterType::real;
    std::string group;
    std::string help;
    std::string unit;
    std::vector<Default> defaults; ///< The last that applies wins. The first always applies.
    Interval limits;
    Interval slider; ///< The part of the limits that a slider covers.
    std::vector<std::string> choices;
    std::vector<Condition> conditions; ///< For showing it in the panel.
    bool logarithmic = false;
    bool resets = false;     ///< A change starts the simulation again.
    bool rebuilds = false;   ///< A change compiles kernels, so the panel waits until the edit is finished.
    bool names_file = false; ///< Text that is a path.

    /// The value that `text` spells. Throws InputError, saying what is allowed, if it spells none.
    Value parse(std::string_view text) const;
    bool allows(std::string_view text) const;
    /// The text that parse() reads back.
    std::string format(const Value& value) const;
    /// "a number from 0 to 50"
    std::string describe_allowed() const;
};

} // namespace kernelarium
