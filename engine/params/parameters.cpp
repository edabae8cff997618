#include "engine/params/parameters.hpp"

#include "engine/core/arithmetic.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <utility>

namespace kernelarium {

namespace {

/// OpenCL C gives a float3 the size and alignment of a float4.
constexpr size_t vector_bytes = 16;

/// Empty for the types that stay on the host.
std::string_view kernel_type(ParameterType type) {
    switch (type) {
    case ParameterType::real:
        return "float";
    case ParameterType::integer:
    case ParameterType::flag:
    case ParameterType::choice:
        return "int";
    case ParameterType::color:
    case ParameterType::vector:
        return "float3";
    default:
        return "";
    }
}

bool default_depends_on(const Parameter& parameter, std::string_view name) {
    return std::ranges::any_of(parameter.defaults, [name](const Default& candidate) {
        return std::ranges::count(candidate.conditions, name, &Condition::parameter) > 0;
    });
}

template <typename T>
void append(std::vector<std::byte>& bytes, const T& value) {
    bytes.resize(round_up(bytes.size(), sizeof(T)));
    const auto raw = std::as_bytes(std::span(&value, 1));
    bytes.insert(bytes.end(), raw.begin(), raw.end());
}

} // namespace

Parameters::Parameters(Schema schema, Tier tier) : schema_(std::move(schema)), tier_(tier) {
    for (const Parameter& parameter : schema_) {
        values_.push_back(default_value(parameter.name));
    }
    pack();
}

size_t Parameters::index_of(std::string_view name) const {
    auto found = std::ranges::find(schema_, name, &Parameter::name);
    if (found == schema_.end()) { // Users' settings arrive in lower case, and a sketch may use capitals.
        found = std::ranges::find(schema_, name, [](const Parameter& parameter) { return lowercase(parameter.name); });
    }
    if (found == schema_.end()) {
        std::vector<std::string> names(schema_.size());
        std::ranges::transform(schema_, names.begin(), &Parameter::name);
        throw InputError("there is no parameter named '{}'. Choose {}", name, list_alternatives(names));
    }
    return found - schema_.begin();
}

const Value& Parameters::default_value(std::string_view name) const {
    const auto& defaults = describe(name).defaults;
    const auto applies = [this](const Default& candidate) { return hold(candidate.conditions); };
    const Default& chosen = *std::find_if(defaults.rbegin(), defaults.rend(), applies);
    if (chosen.on_gpus.contains(tier_)) {
        return chosen.on_gpus.at(tier_);
    }
    return tier_ != Tier::cpu && chosen.on_gpus.contains(Tier::large) ? chosen.on_gpus.at(Tier::large) : chosen.value;
}

bool Parameters::hold(const std::vector<Condition>& conditions) const {
    return std::ranges::all_of(conditions, [&](const Condition& condition) {
        return std::ranges::count(condition.values, format(condition.parameter)) > 0;
    });
}

int Parameters::choice_index(std::string_view name) const {
    const auto& choices = describe(name).choices;
    return static_cast<int>(std::ranges::find(choices, text(name)) - choices.begin());
}

void Parameters::set(std::string_view name, std::string_view text) {
    const size_t index = index_of(name);
    const Value value = schema_[index].parse(text);
    if (value == std::exchange(values_[index], value)) {
        return;
    }
    for (size_t later = index + 1; later < schema_.size(); ++later) {
        if (default_depends_on(schema_[later], name)) {
            values_[later] = default_value(schema_[later].name);
        }
    }
    pack();
}

void Parameters::redeclare(Schema schema) {
    Parameters next(std::move(schema), tier_);
    for (Parameter& parameter : next.schema_) {
        const auto old = std::ranges::find(schema_, parameter.name, &Parameter::name);
        if (old == schema_.end() || old->type != parameter.type || value(old->name) == default_value(old->name)) {
            continue;
        }
        if (parameter.allows(format(old->name))) {
            next.set(parameter.name, format(old->name));
        }
    }
    *this = std::move(next);
}

void Parameters::set(std::string_view name, double number) {
    set(name, fmt::format("{}", number));
}

std::string Parameters::declaration() const {
    std::string constants;
    std::string fields;
    for (const Parameter& parameter : schema_) {
        for (size_t i = 0; i < parameter.choices.size(); ++i) {
            constants +=
                fmt::format("#define {}_{} {}\n", uppercase(parameter.name), uppercase(parameter.choices[i]), i);
        }
        if (const std::string_view type = kernel_type(parameter.type); !type.empty()) {
            fields += fmt::format("    {} {};\n", type, parameter.name);
        }
    }
    // The last field gives the struct one alignment whatever it holds, and keeps it from being empty.
    return fmt::format("{}typedef struct {{\n{}    float4 end_of_params;\n}} Params;\n", constants, fields);
}

void Parameters::pack() {
    packed_.clear();
    for (const Parameter& parameter : schema_) {
        const std::string& name = parameter.name;
        switch (parameter.type) {
        case ParameterType::real:
            append(packed_, real(name));
            break;
        case ParameterType::integer:
            append(packed_, integer(name));
            break;
        case ParameterType::flag:
            append(packed_, static_cast<int>(flag(name)));
            break;
        case ParameterType::choice:
            append(packed_, choice_index(name));
            break;
        case ParameterType::color:
            append(packed_, glm::vec4(linear_color(name), 0));
            break;
        case ParameterType::vector:
            append(packed_, glm::vec4(vector(name), 0));
            break;
        default:
            break;
        }
    }
    packed_.resize(round_up(packed_.size(), vector_bytes) + vector_bytes);
}

} // namespace kernelarium
