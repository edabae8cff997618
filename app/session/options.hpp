#pragma once

#include "app/session/devices/probe.hpp"
#include "app/session/quality.hpp"
#include "app/session/recording.hpp"
#include "app/session/run_files.hpp"
#include "engine/core/text.hpp"
#include "engine/gpu/interop/route.hpp"
#include "engine/platform/watchdog.hpp"
#include "engine/scene/recipe.hpp"

namespace kernelarium {

/// The choice with this name, or nothing for "auto".
template <typename Choice, size_t Count>
std::optional<Choice> parse_choice(std::string_view option, std::string_view text,
                                   const std::array<Choice, Count>& choices) {
    std::vector<std::string> names{"auto"};
    for (const Choice choice : choices) {
        if (lowercase(trim(text)) == names.emplace_back(name_of(choice))) {
            return choice;
        }
    }
    if (lowercase(trim(text)) != "auto") {
        throw InputError("{} must be {}, not '{}'", option, list_alternatives(names), text);
    }
    return std::nullopt;
}

/// "1280x720"
glm::ivec2 parse_size(std::string_view option, std::string_view text);

/// One thing that a sweep varies.
struct SweepAxis {
    /// From NAME=A,B,C.
    static SweepAxis parse(std::string_view text);

    std::string name;
    std::vector<std::string> values;
};

enum class Command { run, devices, params, bench, sweep, check, compare, manual, complete, probe };

/// The command line, checked as far as it can be without a device.
struct Options {
    Command command = Command::run;
    SceneRequest scene;
    std::string device;
    std::optional<RouteKind> route;
    std::optional<Order> order;
    std::optional<Tier> tier; ///< Nothing to follow the device.
    glm::ivec2 size{1280, 720};
    bool has_size = false; ///< `size` was asked for, and is not the default.
    std::optional<Quality> quality;
    bool vsync = true;
    bool headless = false;
    bool tour = false;
    bool fresh = false; ///< Neither read nor write what the window remembers.
    Duration duration;

    std::vector<OutputFile> outputs; ///< In the order of their kinds.
    Path json;

    std::vector<SweepAxis> swept;
    Path csv;
    std::string bench_filter;
    Path before;
    Path after;
    std::optional<double> fail_above;
    bool markdown = false;
    std::string line_to_complete;
    Probe probe;
    std::optional<Watchdog::Incident> incident; ///< What ended the start before this one.

    bool writes(OutputFile::Kind kind) const { return std::ranges::count(outputs, kind, &OutputFile::kind) > 0; }
};

} // namespace kernelarium
