#pragma once

#include "engine/gpu/interop/gpu_context.hpp"
#include "engine/params/preset.hpp"

#include <any>
#include <functional>

namespace kernelarium {

/// One benchmark's measurements.
class Trial {
public:
    Trial(std::string trial_name, Device& device) : name(std::move(trial_name)), device_(&device) {}

    /// Times `work` with all its launches, until the queue is empty: the median of many runs after a warm-up.
    /// `prepare`, if given, runs untimed before each.
    void measure(const std::function<void()>& work, const std::function<void()>& prepare = {});
    /// The useful work in one run, for the rate: `count(cells * generations, "cells")`.
    void count(double items_in_one_run, std::string name_of_items);
    /// Whether the result was right. A wrong one fails the whole command.
    void check(bool is_right) { checked = checked.value_or(true) && is_right; }

    double items_per_second() const { return items / median_ms * 1000; }

    std::string name;
    double measuring_seconds = 0.3;
    double median_ms = 0;
    double fastest_ms = 0;
    int runs = 0;
    double items = 0;
    std::string unit;
    /// The least that one run must move or compute, for its share of the device's ceiling. Set the one that binds.
    double bytes = 0;
    double float_operations = 0;
    double logic_operations = 0;
    std::optional<bool> checked;

private:
    Device* device_;
};

/// Runs the benchmarks that a filter selects, as they are offered to it.
class Bench {
public:
    using Body = std::function<void(Trial&)>;

    /// `filter` holds parts of names, with commas between them. An empty one selects every benchmark.
    Bench(GpuContext& gpu_to_time, Tier tier_of_scenes, std::string filter,
          std::function<void(const Trial&)> on_result);

    bool selects(const std::string& name) const;
    void run(const std::string& name, const Body& body);
    /// For sizes meant for a GPU. On a CPU these run only if the filter gives their whole name.
    void run_large(const std::string& name, const Body& body);

    /// The defaults of the simulation being timed, changed by `settings` and then by the user's --set.
    Parameters parameters(const std::vector<Setting>& settings = {}) const { return make_parameters(settings); }

    glm::ivec2 picture_size() const { return tier == Tier::cpu ? glm::ivec2(1280, 720) : glm::ivec2(1920, 1080); }

    GpuContext& gpu;
    Tier tier;
    /// What the simulation's read function made of --open. With one, a simulation times only that file's work.
    std::any document;
    std::function<Parameters(const std::vector<Setting>&)> make_parameters;

private:
    std::string filter_;
    std::function<void(const Trial&)> on_result_;
};

} // namespace kernelarium
