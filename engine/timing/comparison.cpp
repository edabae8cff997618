#include "engine/timing/comparison.hpp"

#include "engine/timing/paired_change.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

namespace kernelarium {

namespace {

// The least noise. Two runs on one machine differ by this much from start to end, which no stretch of them shows.
constexpr double least_relative_noise = 0.03;
constexpr double least_relative_noise_of_kernel = 0.15;
constexpr double least_relative_noise_of_tail = 0.25;
constexpr double least_noise_of_frame = 0.01;

using Measure = std::function<std::optional<double>(const FrameTimes&)>;

/// Of the frames that step, or of all if none does.
std::vector<TimeAtStep> times_of(const Series& series, const Measure& measure) {
    const bool is_paused = std::ranges::count(series, 0, &FrameTimes::steps) == std::ssize(series);
    std::vector<TimeAtStep> times;
    double step = 0;
    for (const FrameTimes& frame : series) {
        step += is_paused ? 1 : frame.steps;
        if (const auto ms = measure(frame); ms && (is_paused || frame.steps > 0)) {
            times.push_back({step, *ms});
        }
    }
    return times;
}

/// A number of steps that many frames of both runs take. Some kernels run once a frame and others once a step, so only
/// such frames do like work.
std::optional<int> usual_steps(const Series& before, const Series& after) {
    const auto is_usual = [](const Series& series, int steps) {
        const auto idle = std::ranges::count(series, 0, &FrameTimes::steps);
        return 4 * std::ranges::count(series, steps, &FrameTimes::steps) > std::ssize(series) - idle;
    };
    for (const int steps : {1, 2, 3, 4}) {
        if (is_usual(before, steps) && is_usual(after, steps)) {
            return steps;
        }
    }
    return std::nullopt;
}

/// The rows of one simulation.
class Judge {
public:
    Judge(std::string simulation, const Series& before, const Series& after, Comparison& result)
        : simulation_(std::move(simulation)), before_(before), after_(after), result_(result) {}

    void judge_stages() {
        const std::optional<int> steps = usual_steps(before_, after_);
        for (size_t column = 0; column < time_columns.size(); ++column) {
            const std::string_view heading = time_columns[column];
            const std::string name(heading.substr(0, heading.find('_')));
            judge(name, median_of, least_relative_noise, [&](const FrameTimes& frame) -> std::optional<double> {
                if (!frame.ms[column] || frame.steps != steps.value_or(frame.steps)) {
                    return std::nullopt;
                }
                return *frame.ms[column] / (name == "compute" ? std::max(frame.steps, 1) : 1);
            });
        }
        judge("tail", mean_of_slowest_tenth, least_relative_noise_of_tail, &FrameTimes::frame_ms);
        note_steps(steps.has_value());
    }

    void judge_kernels(const std::map<std::string, double>& before, const std::map<std::string, double>& after) {
        const auto cost_in = [](const auto& run, const std::string& name) {
            return run.contains(name) ? run.at(name) : 0;
        };
        std::map<std::string, double> all = before;
        all.insert(after.begin(), after.end());
        std::vector<Difference> rows;
        for (const auto& [name, unused] : all) {
            const double earlier = cost_in(before, name);
            const double later = cost_in(after, name);
            if (std::max(earlier, later) > least_noise_ms_) {
                rows.push_back({simulation_, "kernel:" + name, earlier, later, later - earlier,
                                noise_of(earlier, std::max(compute_noise_, least_relative_noise_of_kernel)), false});
            }
        }
        std::ranges::sort(rows, std::greater(),
                          [](const Difference& row) { return std::max(row.before_ms, row.after_ms); });
        std::ranges::copy(rows, std::back_inserter(result_.differences));
    }

private:
    static double median_busy_ms(const Series& series) {
        std::vector<double> busy;
        const auto less_waiting = [](const FrameTimes& frame) {
            return frame.frame_ms() - frame.stage_ms(Stage::present).value_or(0);
        };
        std::ranges::transform(times_of(series, less_waiting), std::back_inserter(busy), &TimeAtStep::ms);
        return median_of(busy);
    }

    double noise_of(double ms, double relative) const {
        return std::isinf(relative) ? relative : std::max(ms * relative, least_noise_ms_);
    }

    void judge(const std::string& name, PairedChange::Statistic statistic, double least_relative,
               const Measure& measure) {
        const std::vector<TimeAtStep> earlier = times_of(before_, measure);
        const std::vector<TimeAtStep> later = times_of(after_, measure);
        if (earlier.empty() || later.empty()) {
            return;
        }
        const PairedChange change(earlier, later, statistic);
        compute_noise_ = name == "compute" ? change.relative_noise : compute_noise_;
        result_.differences.push_back({simulation_, name, change.before_ms, change.after_ms, change.change_ms,
                                       noise_of(change.before_ms, std::max(change.relative_noise, least_relative)),
                                       name != "present"});
    }

    void note_steps(bool are_alike) {
        const auto total = [](const Series& series) { return times_of(series, &FrameTimes::frame_ms).back().step; };
        const auto [fewer, more] = std::minmax({total(before_), total(after_)});
        if (more > 1.5 * fewer) {
            result_.notes.push_back(fmt::format("only the first {:.0f} steps of {} are compared, as one run ends there",
                                                fewer, simulation_));
        }
        if (!are_alike) {
            result_.notes.push_back(fmt::format(
                "the frames of {} take different numbers of steps, which changes them by itself", simulation_));
        }
    }

    std::string simulation_;
    const Series& before_;
    const Series& after_;
    Comparison& result_;
    double least_noise_ms_ = least_noise_of_frame * median_busy_ms(before_);
    double compute_noise_ = 0;
};

} // namespace

const char* Difference::verdict() const {
    if (std::isinf(noise_ms)) {
        return "too few frames";
    }
    if (!exceeds_noise()) {
        return "within noise";
    }
    return change_ms > 0 ? "slower" : "faster";
}

Comparison::Comparison(const Run& before, const Run& after) {
    const auto& earlier = before.timings.simulations;
    const auto& later = after.timings.simulations;
    const bool has_other_tool = before.timings.is_from_other_tool || after.timings.is_from_other_tool;
    if (has_other_tool && earlier.size() == 1 && later.size() == 1) { // Each tool has its own name for a program.
        Judge(later.begin()->first, earlier.begin()->second, later.begin()->second, *this).judge_stages();
        return;
    }
    for (const auto& [simulation, series] : earlier) {
        if (!later.contains(simulation)) {
            notes.push_back("only the first run has " + simulation);
            continue;
        }
        Judge judge(simulation, series, later.at(simulation), *this);
        judge.judge_stages();
        if (before.kernel_ms_per_step.contains(simulation) && after.kernel_ms_per_step.contains(simulation)) {
            judge.judge_kernels(before.kernel_ms_per_step.at(simulation), after.kernel_ms_per_step.at(simulation));
        }
    }
    for (const auto& [simulation, series] : later) {
        if (!earlier.contains(simulation)) {
            notes.push_back("only the second run has " + simulation);
        }
    }
    if (before.settings && after.settings) {
        std::ranges::copy(describe_changes(*before.settings, *after.settings), std::back_inserter(notes));
    } else if (!has_other_tool) {
        notes.push_back(fmt::format("the settings and kernels were not compared, because {} is missing or damaged",
                                    Run::description_path(before.settings ? after.file : before.file).string()));
    }
}

} // namespace kernelarium
