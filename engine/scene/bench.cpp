#include "engine/scene/bench.hpp"

#include "engine/core/clock.hpp"
#include "engine/core/text.hpp"
#include "engine/timing/distribution.hpp"

#include <algorithm>

namespace kernelarium {

namespace {

constexpr double warm_up_seconds = 0.05; // A GPU takes this long to raise its clocks.
constexpr int fewest_runs = 3;

} // namespace

void Trial::measure(const std::function<void()>& work, const std::function<void()>& prepare) {
    const auto time_once = [&] {
        if (prepare) {
            prepare();
        }
        device_->finish();
        const double start = now();
        work();
        device_->finish();
        return (now() - start) * 1000;
    };
    const double first_ms = time_once();
    for (const double start = now(); first_ms < measuring_seconds * 1000 && now() - start < warm_up_seconds;) {
        time_once();
    }
    Distribution times;
    for (const double start = now(); times.count() < fewest_runs || now() - start < measuring_seconds;) {
        times.add(time_once());
    }
    median_ms = times.median();
    fastest_ms = times.percentile(0);
    runs = static_cast<int>(times.count());
}

void Trial::count(double items_in_one_run, std::string name_of_items) {
    items = items_in_one_run;
    unit = std::move(name_of_items);
}

Bench::Bench(GpuContext& gpu_to_time, Tier tier_of_scenes, std::string filter,
             std::function<void(const Trial&)> on_result)
    : gpu(gpu_to_time), tier(tier_of_scenes), filter_(std::move(filter)), on_result_(std::move(on_result)) {}

bool Bench::selects(const std::string& name) const {
    const auto is_in_name = [&](std::string_view part) { return name.find(part) != std::string::npos; };
    return std::ranges::any_of(split(filter_, ','), is_in_name);
}

void Bench::run(const std::string& name, const Body& body) {
    if (selects(name)) {
        Trial trial(name, gpu.device);
        body(trial);
        on_result_(trial);
    }
}

void Bench::run_large(const std::string& name, const Body& body) {
    if (gpu.device.info().kind != DeviceKind::cpu || std::ranges::count(split(filter_, ','), name) > 0) {
        run(name, body);
    }
}

} // namespace kernelarium
