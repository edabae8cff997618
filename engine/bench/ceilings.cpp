#include "engine/bench/ceilings.hpp"

#include "engine/gpu/compute/kernel.hpp"

namespace kernelarium {

namespace {

constexpr int chains = 10;
constexpr int rounds = 4096;
constexpr uint32_t pattern = 0x3e800123;

Kernel ceiling_kernel(Device& device, const char* name) {
    return Program(device, "bench/ceilings.cl", define("CHAINS", chains) + define("ROUNDS", rounds))
        .kernel(name, device.is_gpu() ? 256 : 16);
}

void measure_memory(Device& device, Trial& trial) {
    const size_t bytes = std::min<size_t>(device.is_gpu() ? 1024 << 20 : 256 << 20, device.bytes_free() / 16);
    const auto from = device.allocate<uint32_t>(bytes / 4096 * 1024);
    const auto to = device.allocate<uint32_t>(from.size());
    device.fill(from, pattern);
    Kernel copy = ceiling_kernel(device, "copy_memory");
    trial.measure([&] { copy(from.size() / 4, from, to); });
    trial.count(2.0 * from.bytes(), "bytes");
    trial.check(device.read(to, to.size() - 1, 1).front() == pattern);
}

void measure_arithmetic(Device& device, Trial& trial, const char* name, int operations, auto... arguments) {
    const size_t items = device.info().compute_units * (device.is_gpu() ? 16384 : 256);
    const auto results = device.allocate<uint32_t>(items * (device.is_gpu() ? 1 : 8));
    Kernel kernel = ceiling_kernel(device, name);
    trial.measure([&] { kernel(items, results, arguments...); }, [&] { device.fill(results, pattern); });
    trial.count(static_cast<double>(results.size()) * chains * rounds * operations, "operations");
}

struct Ceiling {
    const char* name;
    double Trial::*demand;
    void (*measure)(Device&, Trial&);
};

constexpr std::array<Ceiling, 3> ceilings{{
    {"memory", &Trial::bytes, measure_memory},
    {"float", &Trial::float_operations,
     [](Device& device, Trial& trial) { measure_arithmetic(device, trial, "multiply_and_add", 2, 0.99f, 0.5f); }},
    {"logic", &Trial::logic_operations,
     [](Device& device, Trial& trial) { measure_arithmetic(device, trial, "combine_bits", 1); }},
}};

} // namespace

std::optional<Share> Ceilings::share_of(const Trial& trial) {
    std::optional<Share> nearest;
    for (const Ceiling& ceiling : ceilings) {
        if (trial.*ceiling.demand == 0) {
            continue;
        }
        if (!rates_.contains(ceiling.name)) {
            Trial yardstick(ceiling.name, device_);
            ceiling.measure(device_, yardstick);
            rates_[ceiling.name] = yardstick.items_per_second();
        }
        const double fraction = trial.*ceiling.demand / (trial.median_ms / 1000) / rates_[ceiling.name];
        if (!nearest || fraction > nearest->fraction) {
            nearest = {ceiling.name, fraction};
        }
    }
    return nearest;
}

DeviceSpeed measure_speed(Device& device) {
    const auto best_rate = [&](const Ceiling& ceiling) {
        Trial trial(ceiling.name, device);
        trial.measuring_seconds = 0.05;
        ceiling.measure(device, trial);
        return trial.items / trial.fastest_ms * 1000; // Other programs can only slow a run.
    };
    return {best_rate(ceilings[0]), best_rate(ceilings[1])};
}

void run_ceiling_benchmarks(Bench& bench) {
    for (const Ceiling& ceiling : ceilings) {
        bench.run(std::string("ceiling/") + ceiling.name,
                  [&](Trial& trial) { ceiling.measure(bench.gpu.device, trial); });
    }
}

} // namespace kernelarium
