#include "engine/timing/run.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace kernelarium {

namespace {

constexpr size_t max_description_bytes = 256 << 20;

Json describe(const Distribution& ms) {
    return ms.count() == 0 ? Json() : Json{{"mean", ms.mean()}, {"median", ms.median()}, {"p99", ms.percentile(99)}};
}

Json describe(const Summary& summary) {
    Json json{{"frames", summary.frame_ms.count()}, {"steps", summary.steps}, {"frame_ms", describe(summary.frame_ms)}};
    for (const Stage stage : all_stages) {
        json[std::string(name_of(stage)) + "_ms"] = describe(summary.stage_ms[static_cast<size_t>(stage)]);
    }
    json["low_1_percent_fps"] = summary.low(1) ? Json(*summary.low(1)) : Json();
    json["low_0_1_percent_fps"] = summary.low(0.1) ? Json(*summary.low(0.1)) : Json();
    json["kernels"] = Json::object();
    for (const auto& [name, calls] : summary.calls) {
        if (calls.stage == Stage::compute) {
            json["kernels"][name] = {{"calls", calls.ms.count()},
                                     {"ms", describe(calls.ms)},
                                     {"items_per_second", calls.items_per_second()}};
        }
    }
    return json;
}

} // namespace

Json describe(const Summaries& summaries) {
    Json json = describe(summaries.all);
    json["stepping"] = describe(summaries.stepping);
    return json;
}

RunSettings flatten_settings(const Json& description) {
    const auto text_of = [](const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); };
    RunSettings settings;
    for (const auto& [key, value] : description.items()) {
        if (key == "changes") {
            settings["changes during the run"] = std::to_string(value.size());
        } else if (key != "summary" && value.is_object()) {
            for (const auto& [name, inner] : value.items()) {
                settings[fmt::format("{}.{}", key, name)] = text_of(inner);
            }
        } else if (key != "summary") {
            settings[key] = text_of(value);
        }
    }
    return settings;
}

std::vector<std::string> describe_changes(const RunSettings& before, const RunSettings& after) {
    std::vector<std::string> changes;
    for (const auto& [name, value] : before) {
        if (after.contains(name) && after.at(name) != value) {
            changes.push_back(fmt::format("{} was {} and is {}", name, value, after.at(name)));
        }
    }
    return changes;
}

// run.1 and run.2 must not share one.
Path Run::description_path(Path timings) {
    return extension_of(timings) == ".csv" ? timings.replace_extension(".meta.json") : timings += ".meta.json";
}

// The median of a call, since a driver may compile a kernel within its first.
void Run::add_kernels(const std::string& simulation, const Json& summary) {
    const Series& series = timings.simulations.at(simulation);
    const bool do_all_step = std::ranges::count(series, 0, &FrameTimes::steps) == 0;
    if (!summary.contains("stepping") && !do_all_step) {
        return; // Its calls cannot be told from those of idle frames.
    }
    double steps = 0;
    for (const FrameTimes& times : series) {
        steps += times.steps;
    }
    const Json stepping = summary.value("stepping", summary);
    for (const auto& [name, kernel] : stepping.at("kernels").items()) {
        kernel_ms_per_step[simulation][name] = kernel.at("ms").at("median").get<double>() *
                                               kernel.at("calls").get<double>() / stepping.value("steps", steps);
    }
}

Run Run::read(const Path& timings) {
    Run run{timings, read_timings(timings)};
    Path path = description_path(timings);
    path = std::filesystem::exists(path) ? path : Path(timings).replace_extension(".meta.json");
    const Json description =
        std::filesystem::exists(path) ? Json::parse(read_file(path, max_description_bytes), nullptr, false) : Json();
    if (!description.is_object()) {
        return run;
    }
    run.settings = flatten_settings(description);
    try {
        for (const auto& [simulation, series] : run.timings.simulations) {
            run.add_kernels(simulation, description.at("summary").at(simulation));
        }
    } catch (const Json::exception&) {
        run.kernel_ms_per_step.clear(); // A killed run has no summary.
    }
    return run;
}

} // namespace kernelarium
