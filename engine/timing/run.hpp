#pragma once

#include "engine/core/json.hpp"
#include "engine/timing/summary.hpp"
#include "engine/timing/timings_csv.hpp"

namespace kernelarium {

/// All that may affect a timing, as JSON text under names such as "parameters.count".
using RunSettings = std::map<std::string, std::string>;

RunSettings flatten_settings(const Json& description);
/// "parameters.count was 1000 and is 2000", for each that both have with different values.
std::vector<std::string> describe_changes(const RunSettings& before, const RunSettings& after);

/// For a recording's description.
Json describe(const Summaries& summaries);

/// A recording, or the latest frames in the window.
struct Run {
    /// A timings file, with its description if that is there and whole.
    static Run read(const Path& timings);
    /// run.meta.json for run.csv; run.json is too likely to be the user's name for --stats or --trace.
    static Path description_path(Path timings);

    /// Takes each kernel's cost from what describe() gave for a simulation.
    void add_kernels(const std::string& simulation, const Json& summary);

    Path file;
    Timings timings;
    std::optional<RunSettings> settings;
    std::map<std::string, std::map<std::string, double>> kernel_ms_per_step; ///< By simulation and kernel.
};

} // namespace kernelarium
