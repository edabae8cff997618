// The man page, which the build writes with `kernelarium manual`.

#include "app/cli/commands.hpp"
#include "app/cli/usage.hpp"
#include "engine/core/text.hpp"
#include "engine/scene/registry.hpp"

#include <fmt/format.h>

namespace kernelarium {

namespace {

/// As roff wants it, with `code` in bold.
std::string escaped(std::string_view text) {
    std::string roff = text.starts_with('.') || text.starts_with('\'') ? "\\&" : "";
    bool is_code = false;
    for (const char letter : text) {
        if (letter == '`') {
            is_code = !is_code;
            roff += is_code ? "\\fB" : "\\fR";
        } else {
            roff += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : std::string(1, letter);
        }
    }
    return roff;
}

void print_entry(std::string_view term, std::string_view value, std::string_view text) {
    fmt::print(".TP\n\\fB{}\\fR{}\\fI{}\\fR\n{}\n", escaped(term), term.empty() || value.empty() ? "" : " ",
               escaped(value), escaped(text));
}

void print_synopsis(std::string_view lead, const Usage& usage) {
    fmt::print(".B {}{}\n", lead, usage.name);
    for (const Usage::Option& option : usage.options) {
        if (option.name.empty()) {
            fmt::print(fmt::runtime(option.is_required ? "\\fI{}\\fR\n" : "[\\fI{}\\fR]\n"), escaped(option.value));
        }
    }
    fmt::print("[\\fIoptions\\fR]\n");
}

void print_options(const Usage& usage) {
    for (const Usage::Option& option : usage.options) {
        print_entry(option.name, option.value, option.help);
    }
}

void print_simulation(const SimulationType& type) {
    std::vector<std::string> presets;
    for (const auto& [name, preset] : built_in_presets()) {
        if (preset.simulation == type.name) {
            presets.push_back(name);
        }
    }
    std::string text = fmt::format("Its preset may be {}.", list_alternatives(presets));
    if (!type.opens.empty()) {
        text += fmt::format(" It opens {}.", list_alternatives(type.opens));
    }
    if (!type.exports.empty()) {
        text += fmt::format(" It exports {}.", list_alternatives(type.exports));
    }
    print_entry(type.name, "", text);
}

} // namespace

void print_manual() {
    const Usage usage = describe_usage();
    fmt::print(".TH KERNELARIUM 1 \"\" \"Kernelarium {}\"\n.nh\n.ad l\n", KERNELARIUM_VERSION);
    fmt::print(".SH NAME\n{} \\- {}\n.SH SYNOPSIS\n", usage.name, escaped(usage.help));
    print_synopsis("", usage);
    for (const Usage& command : usage.commands) {
        fmt::print(".br\n");
        print_synopsis(usage.name + " ", command);
    }
    fmt::print(".SH OPTIONS\n");
    print_options(usage);
    fmt::print(".SH COMMANDS\n");
    for (const Usage& command : usage.commands) {
        fmt::print(".SS {}\n{}\n", command.name, escaped(command.help));
        print_options(command);
    }
    fmt::print(".SH SIMULATIONS\n");
    std::ranges::for_each(simulation_types(), print_simulation);
    fmt::print(
        ".SH SEE ALSO\nThe manual is installed in \\fIshare/doc/kernelarium\\fR. Its \\fIdocs/usage.md\\fR has the "
        "keys, the exit status and the folders that are used.\n");
}

} // namespace kernelarium
