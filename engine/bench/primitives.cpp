#include "engine/bench/suite.hpp"

#include "engine/primitives/reduce.hpp"
#include "engine/primitives/sort.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

namespace kernelarium {

namespace {

std::vector<uint32_t> random_numbers(size_t count, uint32_t limit) {
    std::minstd_rand random(count);
    std::vector<uint32_t> numbers(count);
    std::ranges::generate(numbers, [&] { return random() % limit; });
    return numbers;
}

void measure_scan(Device& device, size_t count, Trial& trial) {
    auto numbers = random_numbers(count, 100);
    const auto original = device.upload(numbers);
    const auto values = device.allocate<uint32_t>(count);
    Scan scan(device);
    trial.measure([&] { scan(values, count); }, [&] { device.copy(original, values, count); });
    trial.bytes = 2.0 * values.bytes();
    std::exclusive_scan(numbers.begin(), numbers.end(), numbers.begin(), 0u);
    trial.check(device.read(values) == numbers);
}

void measure_reduce(Device& device, size_t count, Trial& trial) {
    const auto numbers = random_numbers(count, 100);
    const auto values = device.upload(numbers);
    Reduce<uint64_t> reduce(device, "uint", "x");
    uint64_t sum = 0;
    trial.measure([&] { sum = reduce(values, count); });
    trial.bytes = values.bytes();
    trial.check(sum == std::accumulate(numbers.begin(), numbers.end(), uint64_t{0}));
}

void measure_sort(Device& device, size_t count, Trial& trial) {
    const auto key_limit = static_cast<uint32_t>(count / 4);
    const auto numbers = random_numbers(count, key_limit);
    const auto keys = device.upload(numbers);
    Sort sort(device);
    trial.measure([&] { sort(keys, count, key_limit); });
    trial.bytes = 2.0 * keys.bytes();
    const auto order = device.read(sort.order());
    const auto out_of_order = [&](uint32_t a, uint32_t b) {
        return std::pair(numbers[a], a) >= std::pair(numbers[b], b);
    };
    trial.check(std::ranges::adjacent_find(order, out_of_order) == order.end());
}

} // namespace

void run_primitive_benchmarks(Bench& bench) {
    Device& device = bench.gpu.device;
    for (const auto& primitive :
         {std::pair("scan", &measure_scan), std::pair("reduce", &measure_reduce), std::pair("sort", &measure_sort)}) {
        for (const size_t count : {10'000, device.is_gpu() ? 30'000'000 : 3'000'000}) {
            bench.run(fmt::format("primitive/{}/{}", primitive.first, count), [&](Trial& trial) {
                primitive.second(device, count, trial);
                trial.count(count, "items");
            });
        }
    }
}

} // namespace kernelarium
