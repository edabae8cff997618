#include "engine/timing/summary.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace kernelarium::test {

TEST(Distribution, MatchesAKnownSeries) {
    Distribution series;
    for (int value = 200; value >= 1; --value) {
        series.add(value);
    }
    EXPECT_EQ(series.mean(), 100.5);
    EXPECT_EQ(series.median(), 100);
    EXPECT_EQ(series.percentile(99), 198);
    EXPECT_EQ(series.percentile(0), 1);
    EXPECT_EQ(series.percentile(100), 200);
    EXPECT_EQ(series.mean_of_largest(4), 198.5);
    EXPECT_EQ(Distribution().median(), 0);
}

TEST(Distribution, PercentilesAreRightToATenthOfAPercent) {
    std::mt19937 random(1);
    std::vector<double> values(100'000);
    std::ranges::generate(values, [&] { return std::lognormal_distribution(0.0, 2.0)(random); });
    Distribution series;
    std::ranges::for_each(values, [&](double value) { series.add(value); });
    std::ranges::sort(values);
    for (const int percent : {1, 50, 99}) {
        EXPECT_NEAR(series.percentile(percent) / values[percent * 1000 - 1], 1, 0.001);
    }
}

TEST(Summary, ALowIsTheRateOverTheSlowestFrames) {
    Summary summary;
    for (int frame = 0; frame < 999; ++frame) {
        summary.add({.duration = frame < 9 ? 0.05 : 0.01, .slices = {{"kernel", Stage::compute, 0, 0.002, 1000}}});
    }
    EXPECT_EQ(summary.low(0.1), std::nullopt);
    summary.add({.duration = 0.55});
    EXPECT_NEAR(*summary.low(1), 10, 1e-9);
    EXPECT_NEAR(*summary.low(0.1), 1 / 0.55, 1e-9);
    EXPECT_NEAR(summary.calls["kernel"].items_per_second(), 500'000, 1e-3);
    EXPECT_EQ(summary.stage_ms[static_cast<size_t>(Stage::present)].count(), 0);
}

} // namespace kernelarium::test
