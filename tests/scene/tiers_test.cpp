#include "engine/platform/temporary_folder.hpp"
#include "engine/timing/slowness_watch.hpp"
#include "tests/support/test_scene.hpp"

namespace kernelarium::test {

namespace {

int count_at(const SceneRequest& request, Tier tier) {
    return Recipe::from(request, tier).params.integer("count");
}

/// The seconds after which a watch objects to frames like these, or 0 if it has not in a minute.
double objects_after(const std::function<double(double)>& frame_ms_at, double waiting_ms = 0) {
    SlownessWatch watch;
    for (double seconds = 0; seconds < 60;) {
        const double duration = frame_ms_at(seconds) / 1000;
        seconds += duration;
        if (watch.note({.duration = duration,
                        .slices = {{"present", Stage::present, 0, waiting_ms / 1000}},
                        .was_presented = true})) {
            return seconds;
        }
    }
    return 0;
}

} // namespace

TEST(Tiers, AGpuValueHoldsForEveryGpuThatHasNoneOfItsOwn) {
    const Schema schema =
        parse_schema("a.cl", "// @param int a = 1 [0, 9] gpu=4\n// @param int b = 1 [0, 9] gpu=4 small=2");
    const TemporaryFolder scratch;
    write_file(scratch / "a.toml",
               "simulation = 'particles'\n[parameters]\ncount = 1\n[gpu]\ncount = 4\n[medium]\ncount = 3");
    for (const Tier tier : all_tiers) {
        EXPECT_EQ(Parameters(schema, tier).integer("a"), by_tier(tier, 1, 4, 4, 4));
        EXPECT_EQ(Parameters(schema, tier).integer("b"), by_tier(tier, 1, 2, 4, 4));
        EXPECT_EQ(count_at({.preset = scratch / "a.toml"}, tier), by_tier(tier, 1, 4, 3, 4));
    }
}

TEST(Tiers, TheCpuAndTheLargestGpusKeepTheirSizes) {
    EXPECT_EQ(count_at({}, Tier::cpu), 400'000);
    EXPECT_EQ(count_at({}, Tier::large), 20'000'000);
    EXPECT_EQ(count_at({.preset = "galaxies"}, Tier::large), 65'536);
}

TEST(Tiers, AnUntouchedPresetMovesToWhatItWouldHaveStartedWith) {
    for (const auto& [name, preset] : built_in_presets()) {
        const SceneRequest request{.simulation = preset.simulation, .preset = name};
        const Recipe large = Recipe::from(request, Tier::large);
        EXPECT_FALSE(large.is_adjusted()) << name;
        for (const Tier tier : all_tiers) {
            EXPECT_TRUE(large.at(tier).params.has_values_of(Recipe::from(request, tier).params)) << name;
        }
    }
}

TEST(Tiers, NeverChangeWhatTheUserOrASavedPresetGave) {
    const Recipe given = Recipe::from({.settings = settings({"count=20000000"})}, Tier::large);
    EXPECT_EQ(given.at(Tier::small).params.integer("count"), 20'000'000);

    Recipe adjusted = Recipe::from({.preset = "nebula"}, Tier::large);
    adjusted.params.set("count", 123);
    EXPECT_TRUE(adjusted.is_adjusted());
    EXPECT_EQ(adjusted.at(Tier::cpu).params.integer("count"), 123);

    const TemporaryFolder scratch;
    const Recipe usual = Recipe::from({}, Tier::large);
    write_file(scratch / "a.toml", format_preset(usual.heading(), usual.params));
    const Recipe saved = Recipe::from({.preset = scratch / "a.toml"}, Tier::small);
    EXPECT_TRUE(saved.params.has_values_of(usual.params));
    EXPECT_TRUE(saved.at(Tier::cpu).params.has_values_of(usual.params));
}

TEST(Tiers, ADefaultThatCameWithAChoiceFollowsTheTier) {
    Recipe recipe = Recipe::from({}, Tier::large);
    recipe.params.set("behaviour", "gravity");
    EXPECT_EQ(recipe.at(Tier::cpu).params.text("behaviour"), "gravity");
    EXPECT_EQ(recipe.at(Tier::cpu).params.integer("count"), 4096);
}

TEST(SlownessWatch, ObjectsOnlyToANewSceneThatStaysSlow) {
    EXPECT_NEAR(objects_after([](double) { return 50; }), 2, 0.1);
    EXPECT_EQ(objects_after([](double) { return 30; }), 0);
    EXPECT_EQ(objects_after([](double seconds) { return seconds < 1 ? 500 : 16; }), 0) << "a slow start";
    EXPECT_EQ(objects_after([](double seconds) { return seconds < 15 ? 16 : 50; }), 0) << "too late to start again";
    EXPECT_EQ(objects_after([](double) { return 42; }, 35), 0) << "a 24 Hz display";
}

} // namespace kernelarium::test
