// Lists parameters for the terminal, or as docs/reference.md.

#include "app/cli/commands.hpp"
#include "engine/core/text.hpp"
#include "engine/scene/registry.hpp"

#include <fmt/format.h>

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

/// `quote` goes around each value.
std::vector<std::string> describe_defaults(const Parameter& parameter, std::string_view quote) {
    const auto quoted = [&](const Value& value) {
        const std::string text = parameter.format(value);
        return text.empty() ? "(empty)" : fmt::format("{0}{1}{0}", quote, text);
    };
    std::vector<std::string> defaults;
    defaults.reserve(parameter.defaults.size());
    for (const Default& start : parameter.defaults) {
        std::vector<std::string> on_gpus;
        on_gpus.reserve(start.on_gpus.size());
        for (const auto& [tier, value] : start.on_gpus) {
            on_gpus.push_back(start.on_gpus.size() == 1 && tier == Tier::large
                                  ? fmt::format("{} on a GPU", quoted(value))
                                  : fmt::format("{} {}", name_of(tier), quoted(value)));
        }
        defaults.push_back(fmt::format("{}{}{}{}", quoted(start.value),
                                       parameter.unit.empty() ? "" : " " + parameter.unit,
                                       on_gpus.empty() ? "" : fmt::format(" ({})", fmt::join(on_gpus, ", ")),
                                       describe_conditions(start.conditions)));
    }
    return defaults;
}

void print_as_text(const Recipe& recipe) {
    std::string group;
    for (const Parameter& parameter : recipe.params.schema()) {
        if (parameter.group != group) {
            fmt::print("{}{}\n", group.empty() ? "" : "\n", parameter.group);
            group = parameter.group;
        }
        const std::string next_line = fmt::format("\n  {:>{}} ", "or", parameter.name.size() + 2);
        fmt::print("  {} = {}\n      {}\n      Takes {}.\n", parameter.name,
                   fmt::join(describe_defaults(parameter, ""), next_line), parameter.help,
                   parameter.describe_allowed());
    }
    fmt::print("\nPresets\n");
    for (const auto& [name, preset] : built_in_presets()) {
        if (preset.simulation == recipe.type->name) {
            fmt::print("  {:<20}{}\n", name, preset.description);
        }
    }
}

void print_row(std::initializer_list<std::string_view> cells) {
    for (const std::string_view cell : cells) {
        fmt::print("| {} ", fmt::join(split(cell, '|'), "\\|"));
    }
    fmt::print("|\n");
}

void print_parameter_tables(const Schema& schema) {
    std::string group;
    for (const Parameter& parameter : schema) {
        if (std::exchange(group, parameter.group) != parameter.group) {
            fmt::print("\n### {}\n\n| Parameter | Default | Takes | Meaning |\n|---|---|---|---|\n", group);
        }
        const std::string shown = describe_conditions(parameter.conditions);
        print_row({fmt::format("`{}`{}", parameter.name, parameter.resets ? " ↺" : ""),
                   fmt::format("{}", fmt::join(describe_defaults(parameter, "`"), "; ")), parameter.describe_allowed(),
                   parameter.help + (shown.empty() ? "" : fmt::format(" *Shown{}.*", shown))});
    }
}

void print_reference() {
    fmt::print(
        "# Reference\n\nEvery simulation's presets and [parameters](parameters.md). Changing one marked ↺ starts "
        "the simulation again.\nDefaults in brackets are those of a GPU's [tier](devices.md#tiers). A sketch adds its "
        "own, which `kernelarium params FILE` lists.\n\n"
        "This page comes from the kernels' `@param` lines: `build/kernelarium params --markdown > "
        "docs/reference.md`.\n");
    for (const SimulationType& type : simulation_types()) {
        fmt::print("\n## {}\n\n| Preset of `{}` | Shows |\n|---|---|\n", type.title, type.name);
        for (const auto& [name, preset] : built_in_presets()) {
            if (preset.simulation == type.name) {
                print_row({fmt::format("`{}`", name), preset.description});
            }
        }
        print_parameter_tables(schema_of(type));
    }
}

} // namespace

void list_parameters(const Options& options) {
    options.markdown ? print_reference() : print_as_text(Recipe::from(options.scene, Tier::cpu));
}

} // namespace kernelarium
