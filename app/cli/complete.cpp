// Completion for every shell. The scripts in packaging/ only pass the line here, and show what comes back.

#include "app/cli/commands.hpp"
#include "app/cli/usage.hpp"
#include "engine/core/text.hpp"
#include "engine/scene/registry.hpp"

#include <fmt/core.h>

#include <set>

namespace kernelarium {

namespace {

using Words = std::vector<std::string_view>;

class Completion {
public:
    /// The last of `words` is the one being typed.
    explicit Completion(const Words& words) : typed_(words.back()) {
        for (const std::string_view word : words) {
            if (const SimulationType* type = word.data() != typed_.data() ? find_simulation(word) : nullptr) {
                types_ = {type, 1};
            }
        }
    }

    void offer(std::string_view word, std::string_view help = "") {
        if (word.starts_with(typed_) && offered_.emplace(word).second) {
            fmt::print("{}\t{}\n", word, help);
        }
    }

    void offer_values(const Usage::Option& option) {
        const Words kinds = split(option.value, '|');
        for (const std::string_view kind : kinds) {
            if (kinds.size() > 1 && kind == lowercase(kind)) {
                offer(kind);
            } else if (kind == "FILE" || kind == "F" || kind.find('.') != std::string_view::npos) {
                fmt::print(":files\n");
            } else if (kind == "NAME=VALUE") {
                offer_settings();
            } else if (kind == "NAME") {
                option.name == "--preset" ? offer_presets() : offer_simulations();
            }
        }
    }

private:
    void offer_simulations() {
        for (const SimulationType& type : simulation_types()) {
            offer(type.name, type.title);
        }
    }

    void offer_presets() {
        for (const auto& [name, preset] : built_in_presets()) {
            if (std::ranges::count(types_, preset.simulation, &SimulationType::name) > 0) {
                offer(name, preset.description);
            }
        }
    }

    void offer_settings() {
        for (const Parameter& parameter : schema_of(types_.front())) {
            const std::string start = parameter.name + "=";
            if (!typed_.starts_with(start)) {
                offer(start, parameter.help);
                continue;
            }
            const bool is_flag = parameter.type == ParameterType::flag;
            for (const std::string& value : is_flag ? std::vector<std::string>{"true", "false"} : parameter.choices) {
                offer(start + value);
            }
        }
    }

    std::string_view typed_;
    std::span<const SimulationType> types_ = simulation_types(); ///< The one that the line names, or else all.
    std::set<std::string> offered_;
};

} // namespace

void complete_line(std::string_view line) {
    Words words = split(line, ' ');
    words.erase(std::remove(words.begin(), words.end() - 1, ""), words.end() - 1);
    if (words.size() < 2) {
        return;
    }
    const Usage program = describe_usage();
    const auto command = std::ranges::find(program.commands, words.size() > 2 ? words[1] : "", &Usage::name);
    const Usage& usage = command != program.commands.end() ? *command : program;
    Completion completion(words);

    const auto before = std::ranges::find(usage.options, words[words.size() - 2], &Usage::Option::name);
    if (before != usage.options.end() && !before->value.empty()) {
        return completion.offer_values(*before);
    }
    if (words.back().starts_with('-')) {
        for (const Usage::Option& option : usage.options) {
            completion.offer(option.name, option.help);
        }
        return;
    }
    if (const auto subject = std::ranges::find(usage.options, "", &Usage::Option::name);
        subject != usage.options.end()) {
        completion.offer_values(*subject);
    }
    for (const Usage& each : words.size() == 2 ? program.commands : std::vector<Usage>()) {
        completion.offer(each.name, each.help);
    }
}

} // namespace kernelarium
