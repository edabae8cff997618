#include "engine/platform/files.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "engine/scene/step_clock.hpp"
#include "engine/sims/particles/collisions.hpp"
#include "engine/sims/particles/emitter.hpp"
#include "engine/sims/particles/gravity.hpp"
#include "engine/sims/particles/liquid.hpp"
#include "tests/sims/particles/test_behaviour.hpp"
#include "tests/support/command.hpp"
#include "tests/support/refusal.hpp"

namespace kernelarium::test {

namespace {

using namespace particles;

template <typename Kind>
class EveryBehaviour : public testing::Test {
protected:
    static TestBehaviour<Kind> make(std::vector<std::string> assignments) {
        assignments.emplace_back(std::is_same_v<Kind, Emitter>      ? "behaviour=emitter"
                                 : std::is_same_v<Kind, Gravity>    ? "behaviour=gravity"
                                 : std::is_same_v<Kind, Collisions> ? "behaviour=collisions"
                                                                    : "behaviour=liquid");
        return {gpu_context().device, assignments};
    }
};

using Behaviours = testing::Types<Emitter, Gravity, Collisions, Liquid>;

/// The light in a picture, over what it has with almost none from the particles.
double added_light(const std::vector<std::string>& assignments) {
    TestScene stand({.settings = settings(assignments)});
    stand.scene.step(150, stand.size);
    const Image lit = stand.picture();
    stand.scene.set("colors", "0:#000000");
    const Image dark = stand.picture();
    double sum = 0;
    for (size_t i = 0; i < lit.pixels.size(); ++i) {
        sum += lit.pixels[i].r - dark.pixels[i].r;
    }
    return sum;
}

} // namespace

TYPED_TEST_SUITE(EveryBehaviour, Behaviours, testing::internal::DefaultNameGenerator);

TYPED_TEST(EveryBehaviour, MovesTheSameAtAnyFrameRate) {
    const auto after_a_second = [](int rate) {
        auto specimen = TestFixture::make({"count=503", "turbulence=3", "drag=1", "lifetime=0.7"});
        StepClock clock;
        for (int frame = 0; frame < rate; ++frame) {
            specimen.advance(clock.steps_for(1.0 / rate));
        }
        return specimen.positions();
    };
    EXPECT_TRUE(after_a_second(30) == after_a_second(60));
    EXPECT_TRUE(after_a_second(144) == after_a_second(60));
}

TYPED_TEST(EveryBehaviour, StaysFiniteWithEachSliderAtEitherEnd) {
    const Parameters usual = TestFixture::make({"count=1"}).params;
    for (const Parameter& parameter : usual.schema()) {
        if (parameter.limits.low == parameter.limits.high || parameter.name == "count" ||
            !usual.hold(parameter.conditions)) {
            continue;
        }
        for (const double end : {parameter.limits.low, parameter.limits.high}) {
            const Value value = parameter.type == ParameterType::vector ? Value(glm::dvec3(end)) : Value(end);
            auto specimen = TestFixture::make(
                {"count=127", "lifetime=0.5", "drag=10", parameter.name + "=" + parameter.format(value)});
            specimen.advance(90);
            EXPECT_TRUE(specimen.is_finite()) << parameter.name << " = " << end;
        }
    }
}

TEST(ParticleScene, ACountOfOneWorksWithEveryBehaviour) {
    for (const char* preset : {"fountain", "galaxies", "ball-pit", "dam-break"}) {
        TestScene stand({.preset = preset, .settings = settings({"count=1"})});
        stand.run(3, 4);
        EXPECT_EQ(stand.figure("alive"), 1) << preset;
    }
}

TEST(ParticleScene, BrightnessDoesNotDependOnTheCount) {
    for (const std::string renderer : {"splat", "sprites"}) {
        const auto light = [&](const char* count) {
            return added_light({count, "renderer=" + renderer, "strands=0", "brightness=0.5", "radius=0.3"});
        };
        const bool is_splat = renderer == "splat";
        EXPECT_NEAR(light(is_splat ? "count=1000000" : "count=4000") / light(is_splat ? "count=100000" : "count=1000"),
                    1, 0.2)
            << renderer;
    }
}

TEST(ParticleScene, ChangingTheRendererKeepsTheParticles) {
    TestScene stand({.preset = "dam-break", .settings = settings({"count=499"})});
    stand.run(5, 4);
    const Image first = stand.picture();
    for (const char* renderer : {"spheres", "splat", "sprites"}) {
        stand.scene.set("renderer", renderer);
        EXPECT_GT(share_changed(first, stand.picture()), 0.01) << renderer;
    }
    stand.scene.set("renderer", "surface");
    EXPECT_EQ(share_changed(first, stand.picture()), 0);
}

TEST(ParticleScene, AViewComesBackExactlyAndGrowsWithTheBox) {
    TestScene small({.preset = "ball-pit", .settings = settings({"count=50"})});
    const View first = small.scene.simulation().view();
    small.act({.motion = {31, 7}, .left = {.down = true}});
    const View turned = small.scene.simulation().view();
    small.scene.simulation().set_view(first);
    EXPECT_EQ(small.scene.simulation().view(), first);

    TestScene large({.preset = "ball-pit", .settings = settings({"count=400"})});
    large.scene.simulation().set_view(turned);
    const View grown = large.scene.simulation().view();
    EXPECT_EQ(grown.at("yaw"), turned.at("yaw"));
    EXPECT_NEAR(grown.at("distance") / turned.at("distance"), 2, 0.3);
}

TEST(ParticleScene, ACountThatDoesNotFitIsRefusedAndTheSceneGoesOn) {
    DeviceInfo small = gpu_context().device.info();
    small.memory_bytes = 200'000'000;
    GpuContext cramped({small}, std::nullopt, built_in_kernels());
    TestScene stand({.settings = settings({"count=1000"})}, cramped);
    stand.run(10);
    const double alive = stand.figure("alive");
    EXPECT_THAT([&] { stand.scene.set("count", "10000000"); }, is_refused_with("device memory"));
    EXPECT_THAT([&] { stand.scene.set("renderer", "surface"); }, is_refused_with("liquid or collisions"));
    stand.run(10);
    EXPECT_GT(stand.figure("alive"), alive);
    EXPECT_EQ(stand.scene.params().integer("count"), 1000);
}

TEST(ParticleScene, ExportsTheLivingParticlesOfEveryFrame) {
    const TemporaryFolder scratch;
    const CommandResult result =
        run_command({app_path(), "--headless", "--frames", "3", "--set", "count=5000", "--set", "strands=70",
                     "--export", scratch / "dust-%03d.ply", "--stats", scratch / "stats.json"});
    ASSERT_EQ(result.status, 0) << result.errors;
    TestScene stand({.settings = settings({"count=5000", "strands=70"})});
    for (const char* name : {"dust-000.ply", "dust-001.ply", "dust-002.ply"}) {
        stand.run(1);
        const auto alive = static_cast<int>(stand.figure("alive"));
        EXPECT_THAT(read_file(scratch / name, 1 << 20),
                    testing::HasSubstr("element vertex " + std::to_string(alive) + "\n"));
    }
}

} // namespace kernelarium::test
