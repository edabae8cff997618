#include "engine/params/schema.hpp"

#include "engine/params/declaration_lines.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

namespace kernelarium {

namespace {

struct Group {
    std::string name = "Parameters";
    std::vector<Condition> conditions;
};

ParameterType parse_type(std::string_view word) {
    using enum ParameterType;
    static const std::map<std::string_view, ParameterType> types{
        {"float", real},  {"int", integer},    {"bool", flag}, {"choice", choice},     {"color", color},
        {"vec3", vector}, {"double", precise}, {"text", text}, {"gradient", gradient},
    };
    if (!types.contains(word)) {
        throw InputError("the type must be float, int, bool, choice, color, vec3, double, text or gradient, not '{}'",
                         word);
    }
    return types.at(word);
}

Interval parse_interval(std::optional<std::string_view> text) {
    const auto ends = split(text.value_or(""), ',');
    const auto low = parse_number<double>(ends.front());
    const auto high = parse_number<double>(ends.back());
    if (ends.size() != 2 || !low || !high || !(*low < *high)) {
        throw InputError("expected a range such as [0, 10]");
    }
    return {*low, *high};
}

std::vector<std::string> parse_names(std::string_view text) {
    const auto pieces = split(text, ',');
    return {pieces.begin(), pieces.end()};
}

Condition parse_condition(std::string_view text) {
    const auto halves = split(text, ':');
    if (halves.size() != 2) {
        throw InputError("expected a condition such as if=shape:disc,box");
    }
    return {std::string(halves[0]), parse_names(halves[1])};
}

void parse_allowed(Words& words, Parameter& parameter) {
    using enum ParameterType;
    if (parameter.type == choice) {
        parameter.choices = parse_names(words.between('{', '}').value_or(""));
        if (!std::ranges::all_of(parameter.choices, is_identifier)) {
            throw InputError("expected choices such as {{disc, box}}");
        }
    } else if (parameter.type == real || parameter.type == integer || parameter.type == precise ||
               parameter.type == vector) {
        parameter.limits = parameter.slider = parse_interval(words.between('[', ']'));
    }
    if (parameter.type == integer && (parameter.limits.low < INT32_MIN || parameter.limits.high > INT32_MAX)) {
        throw InputError("the range of an int must fit in 32 bits");
    }
}

/// Takes one option from `words`. False, leaving them alone, where the help text starts.
bool parse_option(Words& words, Parameter& parameter) {
    Words ahead = words;
    const std::string_view option = ahead.word("=");
    const bool has_value = ahead.skip("=");
    if (option == "log") {
        parameter.logarithmic = true;
    } else if (option == "reset") {
        parameter.resets = true;
    } else if (option == "rebuild") {
        parameter.rebuilds = true;
    } else if (option == "file" && parameter.type == ParameterType::text) {
        parameter.names_file = true;
    } else if (!has_value) {
        return false;
    } else if (const auto tier = gpu_tier_with_key(option)) {
        parameter.defaults.back().on_gpus[*tier] = parameter.parse(ahead.value());
    } else if (option == "unit") {
        parameter.unit = ahead.value();
    } else if (option == "slider") {
        parameter.slider = parse_interval(ahead.between('[', ']'));
    } else if (option == "if") {
        parameter.conditions.push_back(parse_condition(ahead.word()));
    } else {
        throw InputError(
            "the option must be log, reset, rebuild, gpu=, small=, medium=, unit=, slider= or if=, not '{}='", option);
    }
    words = ahead;
    return true;
}

Parameter parse_parameter(Words words, const Group& group) {
    Parameter parameter{.group = group.name, .conditions = group.conditions};
    parameter.type = parse_type(words.word());
    parameter.name = words.word("=");
    if (!is_identifier(parameter.name) || std::isdigit(static_cast<unsigned char>(parameter.name[0])) != 0 ||
        !words.skip("=")) {
        throw InputError("expected NAME = VALUE after the type");
    }
    const std::string_view initial = words.value();
    parse_allowed(words, parameter);
    parameter.defaults = {{parameter.parse(initial)}};
    while (parse_option(words, parameter)) {
    }
    parameter.help = words.rest();
    return parameter;
}

Group parse_group(std::string_view text) {
    const size_t options = std::min(text.find(" if="), text.size());
    Group group{std::string(trim(text.substr(0, options)))};
    for (Words words(text.substr(options)); words.skip("if=");) {
        group.conditions.push_back(parse_condition(words.word()));
    }
    return group;
}

void require_declared(std::span<const Parameter> above, const std::vector<Condition>& conditions) {
    for (const Condition& condition : conditions) {
        if (std::ranges::count(above, condition.parameter, &Parameter::name) == 0) {
            throw InputError("the condition names {}, which is not declared above it", condition.parameter);
        }
    }
}

void add_parameter(Schema& schema, Parameter parameter) {
    if (std::ranges::count(schema, parameter.name, &Parameter::name) > 0) {
        throw InputError("{} is declared twice", parameter.name);
    }
    require_declared(schema, parameter.conditions);
    schema.push_back(std::move(parameter));
}

/// `VALUE [gpu=VALUE] if=CONDITION` is another default for the parameter on the line above.
void add_default(Schema& schema, Words words) {
    if (schema.empty()) {
        throw InputError("@default must follow a @param");
    }
    auto defaults = std::exchange(schema.back().defaults, {});
    Parameter variant = schema.back();
    variant.conditions.clear();
    variant.defaults = {{variant.parse(words.value())}};
    while (parse_option(words, variant)) {
    }
    require_declared(std::span(schema).first(schema.size() - 1), variant.conditions);
    variant.defaults.front().conditions = variant.conditions;
    defaults.push_back(variant.defaults.front());
    schema.back().defaults = std::move(defaults);
}

} // namespace

Schema parse_schema(std::string_view file, std::string_view source, Schema schema) {
    Group group;
    for_each_declaration(file, source, {"@group", "@param", "@default"},
                         [&](std::string_view tag, Words words, int /*line*/) {
                             if (tag == "@group") {
                                 group = parse_group(words.rest());
                             } else if (tag == "@param") {
                                 add_parameter(schema, parse_parameter(words, group));
                             } else {
                                 add_default(schema, words);
                             }
                         });
    return schema;
}

} // namespace kernelarium
