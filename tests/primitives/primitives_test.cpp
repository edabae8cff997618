#include "engine/primitives/reduce.hpp"
#include "engine/primitives/sort.hpp"
#include "tests/support/devices.hpp"

#include <algorithm>
#include <random>

namespace kernelarium::test {

namespace {

constexpr std::array<size_t, 8> awkward_sizes{1, 2, 31, 257, 1023, 1024, 1025, 16411};

std::vector<uint32_t> random_numbers(size_t count, uint32_t limit) {
    std::mt19937 random(count);
    std::vector<uint32_t> numbers(count);
    std::ranges::generate(numbers, [&] { return random() % limit; });
    return numbers;
}

void expect_right_scan(Device& device, size_t size) {
    auto numbers = random_numbers(size + 1, 1000);
    const auto values = device.upload(numbers);
    Scan scan(device);
    scan(values, size);
    const uint32_t total = std::accumulate(numbers.begin(), numbers.end() - 1, 0u);
    std::exclusive_scan(numbers.begin(), numbers.end() - 1, numbers.begin(), 0u);
    EXPECT_EQ(device.read(values), numbers) << size << " values; the one after them must stay as it was";
    EXPECT_EQ(device.read(scan.total()).front(), total);
}

} // namespace

using PrimitiveKernels = OnBothLayouts;

TEST_P(PrimitiveKernels, ScanMatchesTheStandardLibrary) {
    expect_right_scan(device(), 0);
    for (const size_t size : awkward_sizes) {
        expect_right_scan(device(), size);
    }
}

TEST_P(PrimitiveKernels, SortIsStableAndMarksWhereEachKeyStarts) {
    Sort sort(device());
    for (const size_t size : awkward_sizes) {
        const auto key_limit = static_cast<uint32_t>(size / 3 + 1);
        const auto keys = random_numbers(size, key_limit);
        sort(device().upload(keys), size, key_limit);

        std::vector<uint32_t> order(size);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](uint32_t item) { return keys[item]; });
        std::vector<uint32_t> starts(key_limit + 1);
        for (const uint32_t key : keys) {
            ++starts[key + 1];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        EXPECT_EQ(device().read(sort.order(), 0, size), order);
        EXPECT_EQ(device().read(sort.starts(), 0, key_limit + 1), starts);
    }
}

TEST_P(PrimitiveKernels, ReduceSumsAnExpression) {
    Reduce<uint64_t> sum_squares(device(), "uint", "(ulong)x * x");
    for (const size_t size : awkward_sizes) {
        const auto numbers = random_numbers(size, 1'000'000);
        const auto square = [](uint64_t number) { return number * number; };
        EXPECT_EQ(sum_squares(device().upload(numbers), size),
                  std::transform_reduce(numbers.begin(), numbers.end(), uint64_t{0}, std::plus(), square));
    }
}

INSTANTIATE_FOR_BOTH_LAYOUTS(PrimitiveKernels);

using LargePrimitives = OnBothLayouts;

TEST_P(LargePrimitives, ScanCarriesAcrossTheTilesOfASpan) {
    expect_right_scan(device(), 2'500'009);
}

TEST_P(LargePrimitives, ReduceKeepsWhatFloatRoundingWouldDrop) {
    const std::vector<float> tenths(3'000'017, 0.1f);
    Reduce<float> sum(device(), "float", "x");
    EXPECT_NEAR(sum(device().upload(tenths), tenths.size()), tenths.size() * double{0.1f}, 0.1);
}

INSTANTIATE_FOR_BOTH_LAYOUTS(LargePrimitives);

} // namespace kernelarium::test
