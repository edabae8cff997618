#include "app/cli/commands.hpp"
#include "app/session/json.hpp"
#include "engine/core/error.hpp"
#include "engine/scene/registry.hpp"
#include "engine/timing/comparison.hpp"

#include <numeric>

namespace kernelarium {

namespace {

constexpr size_t max_description_bytes = 256 << 20;

void print_table(const std::vector<Difference>& differences) {
    constexpr const char* row = "{:<12}{:<9}{:>11}{:>11}{:>10}{:>11}  {}\n";
    fmt::print(row, "simulation", "stage", "before ms", "after ms", "change", "noise ms", "verdict");
    for (const Difference& each : differences) {
        const auto cell = [](const char* format, double number) {
            return std::isfinite(number) ? fmt::format(fmt::runtime(format), number) : "-";
        };
        fmt::print(row, each.simulation, each.stage, cell("{:.3f}", each.before_ms), cell("{:.3f}", each.after_ms),
                   cell("{:+.1f}%", each.percent()), cell("±{:.3f}", each.noise_ms), each.verdict());
    }
}

/// A run's settings under names such as "parameters.count". Nothing if its JSON file is gone or damaged.
std::optional<std::map<std::string, Json>> read_settings(const Path& timings) {
    Path path = Recording::description_path(timings);
    path = std::filesystem::exists(path) ? path : Path(timings).replace_extension(".meta.json");
    const Json description =
        std::filesystem::exists(path) ? Json::parse(read_file(path, max_description_bytes), nullptr, false) : Json();
    if (!description.is_object()) {
        return std::nullopt;
    }
    std::map<std::string, Json> settings;
    for (const auto& [key, value] : description.items()) {
        if (key == "changes") {
            settings["changes during the run"] = value.size();
        } else if (!value.is_object()) {
            settings[key] = value;
        } else if (key != "summary") {
            for (const auto& [name, inner] : value.items()) {
                settings[fmt::format("{}.{}", key, name)] = inner;
            }
        }
    }
    settings.erase("summary");
    return settings;
}

void note_settings(const Path& before_file, const Path& after_file) {
    const auto before = read_settings(before_file);
    const auto after = read_settings(after_file);
    if (!before || !after) {
        fmt::print("note: the settings were not compared, because {} is missing or damaged\n",
                   Recording::description_path(before ? after_file : before_file).string());
        return;
    }
    for (const auto& [name, value] : *before) {
        if (after->contains(name) && after->at(name) != value) {
            fmt::print("note: {} was {} and is {}\n", name, value.dump(), after->at(name).dump());
        }
    }
}

double mean_steps(const Series& series) {
    const auto& steps = series.back();
    return std::accumulate(steps.begin(), steps.end(), 0.0) / steps.size();
}

void note_coverage(const Timings& before, const Timings& after) {
    for (const auto& [simulation, series] : before) {
        if (!after.contains(simulation)) {
            fmt::print("note: only the first run has {}\n", simulation);
        } else if (std::abs(mean_steps(after.at(simulation)) / mean_steps(series) - 1) > 0.05) {
            fmt::print("note: {} took {:.2f} steps a frame and takes {:.2f}, which changes compute by itself\n",
                       simulation, mean_steps(series), mean_steps(after.at(simulation)));
        }
    }
    for (const auto& [simulation, series] : after) {
        if (!before.contains(simulation)) {
            fmt::print("note: only the second run has {}\n", simulation);
        }
    }
}

void require_no_stray_rows(const Path& file, const Timings& run, const Timings& other) {
    for (const auto& [simulation, series] : run) {
        if (find_simulation(simulation) == nullptr && !other.contains(simulation)) {
            throw InputError("{} has rows of '{}', which is no simulation. Correct or remove them", file.string(),
                             simulation);
        }
    }
}

} // namespace

void compare_runs(const Options& options) {
    const Timings before = read_timings(options.before);
    const Timings after = read_timings(options.after);
    const auto differences = compare(before, after);
    if (differences.empty()) {
        throw InputError("the runs have no simulation in common: the first has {} and the second {}",
                         before.begin()->first, after.begin()->first);
    }
    require_no_stray_rows(options.before, before, after);
    require_no_stray_rows(options.after, after, before);
    print_table(differences);
    note_coverage(before, after);
    note_settings(options.before, options.after);
    if (!options.fail_above) {
        return;
    }
    for (const Difference& difference : differences) {
        if (difference.is_regression(*options.fail_above)) {
            throw Error("{} {} is {:.1f}% slower, and the limit is {}%", difference.simulation, difference.stage,
                        difference.percent(), *options.fail_above);
        }
    }
    if (std::ranges::all_of(differences, [](const Difference& each) { return std::isinf(each.noise_ms); })) {
        throw InputError("these runs are too short to judge. Record at least three frames");
    }
}

} // namespace kernelarium
