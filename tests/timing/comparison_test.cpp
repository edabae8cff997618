#include "engine/timing/comparison.hpp"

#include <gmock/gmock.h>

#include <random>

namespace kernelarium::test {

namespace {

/// What a made-up run is like. Its frames are disturbed as on a real machine: by jitter, slow waves and spikes.
struct Workload {
    double compute_ms = 10;
    int frames = 600;
    bool fills_up = false; ///< As a fountain does, from a tenth of its cost.
    int frames_per_step = 1;
    int frames_per_stutter = 0;

    kernelarium::Run run(uint32_t seed) const {
        std::mt19937 random(seed);
        std::normal_distribution<double> normal;
        Series series;
        double wave = 0;
        for (int frame = 0; frame < frames; ++frame) {
            wave = 0.9 * wave + 0.005 * normal(random);
            const int steps = frame % frames_per_step == 0 ? 1 : 0;
            const double spike = frame == 0 || random() % 50 == 0 ? 20 : 1;
            const double share = fills_up ? std::lerp(0.1, 1, static_cast<double>(frame) / frames) : 1;
            const auto compute =
                static_cast<float>(steps * compute_ms * share * (1 + wave + 0.03 * normal(random)) * spike);
            const float stutter = frames_per_stutter > 0 && frame % frames_per_stutter == 0 ? 10 : 1;
            series.push_back({{(compute + 5) * stutter, compute, 0, 5}, steps});
        }
        return {.timings = {{{"life", series}}}, .settings = RunSettings()};
    }
};

Difference row(const Comparison& comparison, const std::string& name) {
    return comparison.differences.at(std::ranges::find(comparison.differences, name, &Difference::name) -
                                     comparison.differences.begin());
}

} // namespace

TEST(Comparison, TellsATenPercentSlowdownFromNoiseEvenInAShortRunThatFillsUp) {
    for (const Workload& usual :
         {Workload{}, Workload{.frames = 120, .fills_up = true}, Workload{.frames_per_step = 9}}) {
        Workload slower = usual;
        slower.compute_ms *= 1.1;
        int false_alarms = 0;
        int found = 0;
        for (uint32_t seed = 0; seed < 100; ++seed) {
            false_alarms += std::ranges::any_of(Comparison(usual.run(seed), usual.run(seed + 100)).differences,
                                                &Difference::exceeds_noise)
                                ? 1
                                : 0;
            const Difference compute = row({usual.run(seed), slower.run(seed + 100)}, "compute");
            found += compute.is_regression(5) && !compute.is_regression(15) ? 1 : 0;
        }
        EXPECT_LE(false_alarms, 2) << usual.frames;
        EXPECT_GE(found, 90) << usual.frames;
    }
    EXPECT_STREQ(row({Workload{11}.run(1), Workload{10}.run(2)}, "compute").verdict(), "faster");
}

TEST(Comparison, JudgesWorkByTheStepHoweverManyFramesAreIdle) {
    const Difference compute = row({Workload{.compute_ms = 0.07, .frames_per_step = 10}.run(1),
                                    Workload{.compute_ms = 1.23, .frames_per_step = 8}.run(2)},
                                   "compute");
    EXPECT_NEAR(compute.before_ms, 0.07, 0.005);
    EXPECT_NEAR(compute.after_ms, 1.23, 0.05);
    EXPECT_TRUE(compute.is_regression(10));
}

TEST(Comparison, DividesAFramesKernelsAmongItsSteps) {
    const kernelarium::Run single{.timings = {{{"life", Series(60, {{9, 4}, 1})}}}};
    const kernelarium::Run twofold{.timings = {{{"life", Series(30, {{13, 8}, 2})}}}};
    const Comparison comparison(single, twofold);
    EXPECT_STREQ(row(comparison, "compute").verdict(), "within noise");
    EXPECT_THAT(comparison.notes, testing::Contains(testing::HasSubstr("different numbers of steps")));
}

TEST(Comparison, SeesAStutterThatTheMedianHides) {
    for (const int period : {3, 25}) {
        Workload stuttering{.compute_ms = 0.1, .frames_per_stutter = period};
        const Comparison comparison(Workload{0.1}.run(1), stuttering.run(2));
        EXPECT_STREQ(row(comparison, "frame").verdict(), "within noise");
        EXPECT_TRUE(row(comparison, "tail").is_regression(10)) << period;
    }
}

TEST(Comparison, NamesTheKernelThatHasGrown) {
    kernelarium::Run before = Workload{10}.run(1);
    kernelarium::Run after = Workload{13}.run(2);
    before.kernel_ms_per_step["life"] = {{"shade", 4}, {"step", 6}, {"tiny", 0.001}};
    after.kernel_ms_per_step["life"] = {{"shade", 4.1}, {"step", 8.9}, {"tiny", 0.002}};
    const Comparison comparison(before, after);
    EXPECT_STREQ(row(comparison, "kernel:step").verdict(), "slower");
    EXPECT_STREQ(row(comparison, "kernel:shade").verdict(), "within noise");
    EXPECT_EQ(comparison.differences.back().name, "kernel:shade");
}

TEST(Comparison, SaysWhenThereAreTooFewFrames) {
    EXPECT_STREQ(row({Workload{1, 2}.run(1), Workload{9, 2}.run(1)}, "frame").verdict(), "too few frames");
}

} // namespace kernelarium::test
