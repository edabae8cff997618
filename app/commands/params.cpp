#include "app/commands/commands.hpp"
#include "engine/core/text.hpp"

#include <fmt/core.h>

namespace kernelarium {

namespace {

std::string describe_conditions(const std::vector<Condition>& conditions) {
    std::string text;
    for (const Condition& condition : conditions) {
        text += fmt::format(" {} {} is {}", text.empty() ? "if" : "and", condition.parameter,
                            list_alternatives(condition.values));
    }
    return text;
}

void print(const Parameter& parameter) {
    std::string lead = parameter.name + " =";
    for (const Default& start : parameter.defaults) {
        fmt::print("  {} {}{}{}{}\n", lead, parameter.format(start.value),
                   parameter.unit.empty() ? "" : " " + parameter.unit,
                   start.on_gpu ? fmt::format(" ({} on a GPU)", parameter.format(*start.on_gpu)) : "",
                   describe_conditions(start.conditions));
        lead = fmt::format("{:>{}}", "or", lead.size());
    }
    fmt::print("      {}\n      Takes {}.\n", parameter.help, parameter.describe_allowed());
}

} // namespace

void list_parameters(const Options& options) {
    const Recipe recipe = Recipe::from(options.scene, false);
    std::string group;
    for (const Parameter& parameter : recipe.params.schema()) {
        if (parameter.group != group) {
            fmt::print("{}{}\n", group.empty() ? "" : "\n", parameter.group);
            group = parameter.group;
        }
        print(parameter);
    }
    fmt::print("\nPresets\n");
    for (const BuiltInPreset& built_in : built_in_presets()) {
        if (built_in.preset.simulation == recipe.type->name) {
            fmt::print("  {:<20}{}\n", built_in.name, built_in.preset.description);
        }
    }
}

} // namespace kernelarium
