#include "app/cli/commands.hpp"
#include "engine/core/error.hpp"
#include "engine/scene/registry.hpp"
#include "engine/timing/comparison.hpp"

namespace kernelarium {

namespace {

void print_table(const std::vector<Difference>& differences) {
    size_t widest = 0;
    size_t widest_simulation = std::string_view("simulation").size();
    for (const Difference& each : differences) {
        widest = std::max(widest, each.name.size());
        widest_simulation = std::max(widest_simulation, each.simulation.size());
    }
    const auto print_row = [&](const std::string& simulation, const std::string& name, const auto&... rest) {
        fmt::print("{:<{}}  {:<{}}", simulation, widest_simulation, name, widest);
        fmt::print("{:>11}{:>11}{:>10}{:>11}  {}\n", rest...);
    };
    print_row("simulation", "stage", "before ms", "after ms", "change", "noise ms", "verdict");
    for (const Difference& each : differences) {
        const auto cell = [](const char* format, double number) {
            return std::isfinite(number) ? fmt::format(fmt::runtime(format), number) : "-";
        };
        print_row(each.simulation, each.name, cell("{:.3f}", each.before_ms), cell("{:.3f}", each.after_ms),
                  cell("{:+.1f}%", each.percent()), cell("±{:.3f}", each.noise_ms), each.verdict());
    }
}

void require_no_stray_rows(const Run& run, const Run& other) {
    for (const auto& [simulation, series] : run.timings.simulations) {
        if (!run.timings.is_from_other_tool && find_simulation(simulation) == nullptr &&
            !other.timings.simulations.contains(simulation)) {
            throw InputError("{} has rows of '{}', which is no simulation. Correct or remove them", run.file.string(),
                             simulation);
        }
    }
}

} // namespace

void compare_runs(const Options& options) {
    const Run before = Run::read(options.before);
    const Run after = Run::read(options.after);
    const auto [differences, notes] = Comparison(before, after);
    if (differences.empty()) {
        throw InputError("the runs have no simulation in common: the first has {} and the second {}",
                         before.timings.simulations.begin()->first, after.timings.simulations.begin()->first);
    }
    require_no_stray_rows(before, after);
    require_no_stray_rows(after, before);
    print_table(differences);
    for (const std::string& note : notes) {
        fmt::print("note: {}\n", note);
    }
    std::fflush(stdout);
    if (!options.fail_above) {
        return;
    }
    for (const Difference& difference : differences) {
        if (difference.is_regression(*options.fail_above)) {
            throw Error("{} {} is {:.1f}% slower, and the limit is {}%", difference.simulation, difference.name,
                        difference.percent(), *options.fail_above);
        }
    }
    if (std::ranges::all_of(differences, [](const Difference& each) { return std::isinf(each.noise_ms); })) {
        throw InputError("these runs are too short to judge. Record at least three frames");
    }
}

} // namespace kernelarium
