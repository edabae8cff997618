#include "engine/params/parameter.hpp"

#include "engine/core/color.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <cmath>

namespace kernelarium {

namespace {

std::optional<double> parse_within(std::string_view text, Interval limits) {
    const auto number = parse_number<double>(text);
    return number && *number >= limits.low && *number <= limits.high ? number : std::nullopt;
}

std::optional<Value> parse_integer(std::string_view text, Interval limits) {
    const auto number = parse_within(text, limits);
    return number && *number == std::floor(*number) ? number : std::nullopt;
}

std::optional<Value> parse_flag(std::string_view text) {
    const std::string word = lowercase(trim(text));
    if (word == "true" || word == "on" || word == "yes" || word == "1") {
        return true;
    }
    if (word == "false" || word == "off" || word == "no" || word == "0") {
        return false;
    }
    return std::nullopt;
}

std::optional<Value> parse_choice(std::string_view text, const std::vector<std::string>& choices) {
    for (const std::string& choice : choices) {
        if (lowercase(choice) == lowercase(trim(text))) {
            return choice;
        }
    }
    return std::nullopt;
}

std::optional<Value> parse_vector(std::string_view text, Interval limits) {
    text = trim(text);
    if (text.starts_with('(') && text.ends_with(')')) {
        text = text.substr(1, text.size() - 2);
    }
    const auto parts = split(text, ',');
    glm::dvec3 vector;
    for (int axis = 0; axis < 3; ++axis) {
        const auto number = parts.size() == 3 ? parse_within(parts[axis], limits) : std::nullopt;
        if (!number) {
            return std::nullopt;
        }
        vector[axis] = *number;
    }
    return vector;
}

std::optional<Value> try_parse(const Parameter& parameter, std::string_view typed) {
    const std::string text = parameter.names_file ? std::string(typed) : with_plain_spaces(typed);
    switch (parameter.type) {
    case ParameterType::real:
    case ParameterType::precise:
        return parse_within(text, parameter.limits);
    case ParameterType::integer:
        return parse_integer(text, parameter.limits);
    case ParameterType::flag:
        return parse_flag(text);
    case ParameterType::choice:
        return parse_choice(text, parameter.choices);
    case ParameterType::vector:
        return parse_vector(text, parameter.limits);
    case ParameterType::color:
        if (const auto color = parse_color(text)) {
            return format_color(*color);
        }
        return std::nullopt;
    case ParameterType::gradient:
        if (const auto gradient = Gradient::parse(text)) {
            return gradient->format();
        }
        return std::nullopt;
    case ParameterType::text:
        break;
    }
    return std::string(trim(text));
}

} // namespace

Value Parameter::parse(std::string_view text) const {
    if (auto value = try_parse(*this, text)) {
        return *value;
    }
    throw InputError("{} must be {}, not '{}'", name, describe_allowed(), text);
}

bool Parameter::allows(std::string_view text) const {
    return try_parse(*this, text).has_value();
}

std::string Parameter::format(const Value& value) const {
    if (const auto* number = std::get_if<double>(&value)) {
        return fmt::format("{}", *number);
    }
    if (const auto* vector = std::get_if<glm::dvec3>(&value)) {
        return fmt::format("{},{},{}", vector->x, vector->y, vector->z);
    }
    if (const auto* flag = std::get_if<bool>(&value)) {
        return fmt::format("{}", *flag);
    }
    return std::get<std::string>(value);
}

std::string Parameter::describe_allowed() const {
    switch (type) {
    case ParameterType::real:
    case ParameterType::precise:
        return fmt::format("a number from {} to {}", limits.low, limits.high);
    case ParameterType::integer:
        return fmt::format("a whole number from {} to {}", limits.low, limits.high);
    case ParameterType::flag:
        return "true or false";
    case ParameterType::choice:
        return list_alternatives(choices);
    case ParameterType::vector:
        return fmt::format("x,y,z, each from {} to {}", limits.low, limits.high);
    case ParameterType::color:
        return "a colour such as #ff8000";
    case ParameterType::gradient:
        return fmt::format("1 to {} stops such as \"0:#ffffff 1:#ff800000\"", Gradient::max_stops);
    case ParameterType::text:
        break;
    }
    return "text";
}

} // namespace kernelarium
