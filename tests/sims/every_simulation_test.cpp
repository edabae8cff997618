#include "engine/platform/temporary_folder.hpp"
#include "engine/scene/registry.hpp"
#include "engine/scene/step_clock.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/test_scene.hpp"

#include <regex>

namespace kernelarium::test {

namespace {

Image picture_after(int frames, const SceneRequest& request) {
    TestScene stand(request);
    stand.run(frames, 4);
    return stand.picture();
}

/// The mean difference in levels of brightness, after squares of 8 x 8 pixels have been averaged.
double coarse_difference(const Image& a, const Image& b) {
    std::map<std::pair<int, int>, int> sums;
    for (int y = 0; y < a.height; ++y) {
        for (int x = 0; x < a.width; ++x) {
            sums[{x / 8, y / 8}] += a.at(x, y).g - b.at(x, y).g;
        }
    }
    double total = 0;
    for (const auto& [square, sum] : sums) {
        total += std::abs(sum);
    }
    return total / a.pixels.size();
}

std::vector<std::string> simulation_names() {
    std::vector<std::string> names;
    std::ranges::transform(simulation_types(), std::back_inserter(names), &SimulationType::name);
    return names;
}

} // namespace

using EverySimulation = testing::TestWithParam<std::string>;

TEST_P(EverySimulation, MovesUnlessPausedAndRepeatsForOneSeed) {
    TestScene stand({.simulation = GetParam()});
    stand.run(2, 4);
    const Image early = stand.picture();
    stand.run(2, 0);
    EXPECT_EQ(share_changed(early, stand.picture()), 0);
    stand.run(3, 4);
    EXPECT_GT(share_changed(early, stand.picture()), 0);

    EXPECT_EQ(share_changed(early, picture_after(2, {.simulation = GetParam()})), 0);
    EXPECT_GT(share_changed(early, picture_after(2, {.simulation = GetParam(), .seed = 2})), 0);
}

TEST_P(EverySimulation, KeepsItsFramingAndStateInALargerPicture) {
    TestScene stand({.simulation = GetParam()});
    TestScene undisturbed({.simulation = GetParam()});
    stand.run(6, 4);
    undisturbed.run(7, 4);
    const Image usual = stand.picture();
    const Image large = stand.runner.capture(stand.scene, {3 * stand.size.x, 2 * stand.size.y});
    Image middle = usual;
    for (int y = 0; y < usual.height; ++y) {
        for (int x = 0; x < usual.width; ++x) {
            middle.at(x, y) = large.at(usual.width / 2 + 2 * x, 2 * y);
        }
    }
    Image flipped = usual;
    flipped.flip();
    EXPECT_LT(coarse_difference(usual, middle), coarse_difference(usual, flipped) / 3);
    stand.run(1, 4);
    EXPECT_LT(coarse_difference(stand.picture(), undisturbed.picture()), 0.5);
}

TEST_P(EverySimulation, RestoresItsView) {
    TestScene moved({.simulation = GetParam()});
    TestScene restored({.simulation = GetParam()});
    const Image first = moved.picture();
    moved.act({.hovering = true, .pointer = {99, 70}, .motion = {40, 9}, .scroll = 2, .left = {.down = true}});
    moved.act({.seconds = 10});
    moved.act({.seconds = 10});
    restored.scene.simulation().set_view(moved.scene.simulation().view());
    EXPECT_EQ(restored.scene.simulation().view(), moved.scene.simulation().view());
    const double left = coarse_difference(moved.picture(), restored.picture());
    EXPECT_LE(left, coarse_difference(moved.picture(), first) / 10);
}

TEST_P(EverySimulation, DrawsAtOnePixel) {
    TestScene stand({.simulation = GetParam()});
    stand.size = {1, 1};
    stand.run(1);
    EXPECT_EQ(stand.picture().pixels.size(), 1);
}

TEST_P(EverySimulation, ExplainsEachParameter) {
    const Parameters params = parameters(GetParam());
    for (const Parameter& parameter : params.schema()) {
        EXPECT_TRUE(parameter.help.ends_with('.')) << parameter.name << ": " << parameter.help;
    }
}

// The shared renderers are checked with the particles, whose parameters they read.
TEST_P(EverySimulation, NamesOnlyItsOwnParametersInItsSource) {
    if (!std::filesystem::exists(KERNELARIUM_SOURCE_DIR)) {
        GTEST_SKIP() << "this needs the source tree";
    }
    const std::regex use(R"re((?:(?:params|style|before)\w*(?:\(\))?\.\w+\(|set_parameter\(|\bname == )"(\w+)")re");
    std::vector<std::string> folders{"sims/" + GetParam()};
    if (GetParam() == "particles") {
        folders.emplace_back("points");
    }
    Schema schema = parameters(GetParam()).schema();
    if (!simulation_named(GetParam()).usual_program.empty()) {
        std::ranges::copy(parameters("particles").schema(), std::back_inserter(schema));
    }
    for (const std::string& folder : folders) {
        for (const auto& file : std::filesystem::directory_iterator(KERNELARIUM_SOURCE_DIR "/engine/" + folder)) {
            const std::string text = read_file(file, 1 << 20);
            for (std::sregex_iterator found(text.begin(), text.end(), use), end; found != end; ++found) {
                const std::string name = (*found)[1];
                const auto has_it = [&](const Parameter& each) {
                    return each.name == name || std::ranges::count(each.choices, name) > 0;
                };
                EXPECT_TRUE(std::ranges::any_of(schema, has_it)) << name << " in " << file;
            }
        }
    }
}

TEST_P(EverySimulation, HasPresetsThatRunAndSurviveSaving) {
    const TemporaryFolder scratch;
    int presets = 0;
    for (const BuiltInPreset& built_in : built_in_presets()) {
        if (built_in.preset.simulation != GetParam()) {
            continue;
        }
        ++presets;
        const SceneRequest request{.simulation = GetParam(), .preset = built_in.name};
        for (const Tier tier : all_tiers) {
            EXPECT_NO_THROW(Recipe::from(request, tier)) << built_in.name << " at " << name_of(tier);
        }
        TestScene stand(request);
        stand.scene.save_preset(scratch / "saved.toml");
        stand.run(2, 4);
        EXPECT_EQ(share_changed(stand.picture(), picture_after(2, {.preset = scratch / "saved.toml"})), 0)
            << built_in.name;
    }
    EXPECT_GT(presets, 0);
}

INSTANTIATE_TEST_SUITE_P(, EverySimulation, testing::ValuesIn(simulation_names()),
                         [](const auto& name) { return name.param; });

TEST(Recipe, RefusesWhatItCannotFind) {
    EXPECT_THAT([] { Recipe::from({.simulation = "lif"}, Tier::cpu); }, is_refused_with("Choose particles"));
    EXPECT_THAT([] { Recipe::from({.preset = "fountian"}, Tier::cpu); }, is_refused_with("fountain"));
    EXPECT_THAT([] { Recipe::from({.file = "notes.docx"}, Tier::cpu); },
                is_refused_with("cannot tell what notes.docx holds"));
}

TEST(StepClock, TakesSixtyStepsASecondAtAnyFrameRateDownToFifteen) {
    for (const int rate : {15, 30, 59, 60, 144, 1000}) {
        StepClock clock;
        int steps = 0;
        for (int frame = 0; frame < 10 * rate; ++frame) {
            steps += clock.steps_for(1.0 / rate);
        }
        EXPECT_EQ(steps, 600) << rate << " frames a second";
    }
}

TEST(StepClock, TakesSeveralStepsInAFrameOnlyIfTheyAreCheap) {
    const auto mean_steps = [](StepClock& clock, double seconds_once, double seconds_per_step) {
        constexpr int frames = 1000;
        double total = 0;
        for (int frame = 0, steps = 1; frame < frames; ++frame) {
            const double computing = seconds_once + steps * seconds_per_step;
            clock.note_frame(steps, computing);
            steps = clock.steps_for(computing + 0.005);
            total += steps;
        }
        return total / frames;
    };
    StepClock clock;
    EXPECT_NEAR(mean_steps(clock, 0, 0.042), 1, 0.02) << "slower than real time";
    EXPECT_NEAR(mean_steps(clock, 0.045, 0), 3, 0.5) << "slow meshing, which runs once in a frame";
    EXPECT_NEAR(mean_steps(clock, 0, 0.2), 1, 0.02);
}

TEST(StepClock, DropsTheTimeThatALongFrameCannotCatchUp) {
    StepClock clock;
    EXPECT_EQ(clock.steps_for(5), StepClock::most_steps);
    EXPECT_EQ(clock.steps_for(1.0 / 60), 1);
}

} // namespace kernelarium::test
