#include "engine/gpu/compute/kernel.hpp"
#include "engine/params/preset.hpp"
#include "engine/scene/recipe.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/refusal.hpp"

namespace kernelarium::test {

namespace {

constexpr const char* source = R"(
// @group Forces
// @param float gravity = 9.81 [0, 50] unit=m/s²   Downward pull.
// @param color tint = #ff8000  A colour.
// @param choice shape = disc {point, disc}  A choice.
// @param int count=1000 [1, 5e8] log reset gpu=2000000 Number of particles.
//   @default 7 if=shape:point
// @group Extras if=shape:disc
// @param text rule = "B3/S23" rebuild  Some text.
// @param vec3 wind = (1, 2, 3) [-10, 10]  A vector.
// @param double origin = 10000000.125 [-1e9, 1e9] slider=[-1, 1]  Far away.
// @param bool on = true  A flag.
// @param gradient ramp = "0:#000000 1:#ffffff00"  A gradient.
)";

Parameters example(Tier tier = Tier::cpu) {
    return {parse_schema("example.cl", source), tier};
}

} // namespace

TEST(Schema, HoldsWhatEachLineDeclares) {
    const Parameters params = example();
    EXPECT_EQ(params.describe("gravity").help, "Downward pull.");
    EXPECT_EQ(params.describe("gravity").unit, "m/s²");
    EXPECT_TRUE(params.describe("count").logarithmic && params.describe("count").resets);
    EXPECT_TRUE(params.describe("rule").rebuilds);
    EXPECT_EQ(params.describe("origin").group, "Extras");
    EXPECT_EQ(params.describe("origin").slider.high, 1);
    EXPECT_EQ(params.precise("origin"), 10000000.125);
    EXPECT_EQ(params.gradient("ramp").srgb_at(0.25f), glm::vec4(0.25f, 0.25f, 0.25f, 0.75f));
    EXPECT_EQ(params.integer("count"), 1000);
    EXPECT_EQ(example(Tier::large).integer("count"), 2000000);
}

TEST(Schema, AMalformedLineIsReportedWithItsNumber) {
    for (const auto& mistake : std::map<std::string, std::string>{
             {"// @param real x = 1 [0, 2]", "the type must be"},
             {"// @param float x 1 [0, 2]", "expected NAME = VALUE"},
             {"// @param float x = 1", "expected a range"},
             {"// @param float x = 1 [0, 2", "[ is not closed"},
             {"// @param float x = 3 [0, 2]", "x must be a number from 0 to 2"},
             {"// @param choice x = a", "expected choices"},
             {"// @param bool x = true units=m", "the option must be"},
             {"// @param bool x = true if=y:1", "the condition names y"},
             {"// @default 1", "@default must follow"},
         }) {
        EXPECT_THAT([&] { parse_schema("a.cl", "\n" + mistake.first); }, is_refused_with("a.cl:2: " + mistake.second));
    }
}

TEST(Parameters, TakeValuesAsPeopleTypeThem) {
    Parameters params = example();
    apply_settings({Setting::parse(" Count = 1e6 "), {"shape", "DISC"}, {"on", "Off"}, {"wind", "(0, -1,+2)"}}, params);
    EXPECT_EQ(params.integer("count"), 1000000);
    EXPECT_EQ(params.text("shape"), "disc");
    EXPECT_FALSE(params.flag("on"));
    EXPECT_EQ(params.vector("wind"), glm::vec3(0, -1, 2));
}

TEST(Parameters, RefuseWhatIsNotAllowedAndKeepTheirValue) {
    Parameters params = example();
    for (const char* value : {"51", "-1", "nan", "9,81", ""}) {
        EXPECT_THAT([&] { params.set("gravity", value); }, is_refused_with("from 0 to 50"));
    }
    EXPECT_THAT([&] { params.set("count", "1.5"); }, is_refused_with("whole number"));
    EXPECT_THAT([&] { params.set("shape", "box"); }, is_refused_with("point or disc"));
    EXPECT_THAT([&] { params.set("gravty", "1"); }, is_refused_with("Choose gravity"));
    EXPECT_EQ(params.precise("gravity"), 9.81);
}

TEST(Parameters, ADefaultFollowsItsConditionButNeverOverridesASetting) {
    Parameters params = example();
    params.set("shape", "point");
    EXPECT_EQ(params.integer("count"), 7);
    EXPECT_FALSE(params.hold(params.describe("wind").conditions));
    apply_settings({{"count", "5"}, {"shape", "disc"}}, params);
    EXPECT_EQ(params.integer("count"), 5);
}

TEST(ParameterKernels, SeeEachValueInTheGeneratedStruct) {
    Device& on = device(Layout::gpu);
    const Parameters params = example();
    const auto seen = on.allocate<float>(8);
    program_from(on, "echo.cl", R"(kernel void echo(Params params, global float8* seen) {
        *seen = (float8)(params.gravity, params.tint.x, params.shape == SHAPE_DISC, params.count, params.wind, params.on);
    })",
                 params.declaration())
        .kernel("echo", 1)(1, params, seen);
    EXPECT_THAT(on.read(seen), testing::ElementsAre(9.81f, testing::FloatEq(1), 1, 1000, 1, 2, 3, 1));
}

TEST(Preset, BringsBackEveryValueOnAnyDevice) {
    Parameters saved = example(Tier::large);
    saved.set("rule", "quotes \" ' \\ and\nlines, ü");
    saved.set("gravity", 0.1 + 0.2);
    const std::string text =
        format_preset({.simulation = "particles", .seed = 4000000000, .file = "/data/a b.rle"}, saved);

    const Preset preset = Preset::parse("saved.toml", text);
    Parameters loaded = example();
    apply_settings(preset.settings, loaded);
    for (const Parameter& parameter : saved.schema()) {
        EXPECT_EQ(loaded.value(parameter.name), saved.value(parameter.name)) << parameter.name;
    }
    EXPECT_EQ(preset.seed, 4000000000);
    EXPECT_EQ(preset.file, "/data/a b.rle");
    EXPECT_THAT(format_preset({}, example()), testing::HasSubstr("gravity = 9.81\n"));
}

TEST(Preset, ReadsAFileSavedOnWindows) {
    const Preset preset =
        Preset::parse("a.toml", "\xef\xbb\xbfSimulation = \"Life\"\r\n\r\n[Parameters]\r\n  Width = 64 \r\n");
    EXPECT_EQ(preset.simulation, "life");
    ASSERT_EQ(preset.settings.size(), 1);
    EXPECT_EQ(preset.settings[0].name + "=" + preset.settings[0].value, "width=64");
}

TEST(Preset, RefusalsNameTheLine) {
    EXPECT_THAT([] { Preset::parse("a.toml", "format = 3\nnew = 1"); },
                is_refused_with("a.toml:1: this preset has format 3"));
    EXPECT_THAT([] { Preset::parse("a.toml", "simulation = 'life'\nwidth = 3"); },
                is_refused_with("a.toml:2: unknown key"));
    EXPECT_THAT([] { Preset::parse("a.toml", "\n\nseed = "); }, is_refused_with("a.toml:3"));
    EXPECT_THAT([] { Preset::parse("a.toml", ""); }, is_refused_with("is not a preset"));
}

} // namespace kernelarium::test
