#include "engine/assets/assets.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/image/image_file.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "engine/scene/registry.hpp"
#include "tests/support/command.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/test_scene.hpp"

#include <glm/glm.hpp>

#include <random>
#include <set>

namespace kernelarium::test {

namespace {

using glm::dvec3;

Image random_image(int width, int height) {
    std::mt19937 random(width);
    Image image{width, height, std::vector<Rgba>(width * height)};
    std::ranges::generate(image.pixels,
                          [&] { return std::bit_cast<Rgba>(static_cast<uint32_t>(random() | 0xff000000)); });
    return image;
}

dvec3 color_at(const Image& image, int x, int y) {
    const Rgba& pixel = image.at(std::clamp(x, 0, image.width - 1), std::clamp(y, 0, image.height - 1));
    return {pixel.r, pixel.g, pixel.b};
}

dvec3 convolve(const Image& image, int x, int y, const std::array<double, 9>& weights) {
    dvec3 sum(0);
    for (int i = 0; i < 9; ++i) {
        sum += weights[i] * color_at(image, x + i % 3 - 1, y + i / 3 - 1);
    }
    return sum;
}

} // namespace

TEST(Sketches, EveryShippedOneRunsAndShowsSomething) {
    const TemporaryFolder scratch;
    int sketches = 0;
    for (const auto& [name, text] : assets()) {
        if (name.starts_with("assets/sketches/")) {
            ++sketches;
            const Path file = scratch / Path(name).filename();
            write_file(file, text);
            TestScene stand({.sketch = file});
            stand.run(3, 4);
            std::set<uint32_t> colors;
            std::ranges::transform(stand.picture().pixels, std::inserter(colors, colors.end()),
                                   std::bit_cast<uint32_t, Rgba>);
            EXPECT_GT(colors.size(), 100) << name;
        }
    }
    EXPECT_EQ(sketches, 15);
    const auto lines = split(asset("assets/sketches/template.cl"), '\n');
    EXPECT_LT(lines.size(), 20);
    EXPECT_THAT(lines, testing::Each(testing::SizeIs(testing::Le(72)))); // The editor's width in a small window.
}

TEST(Sketches, FiltersMatchAReferenceAtTheImagesFullSize) {
    const TemporaryFolder scratch;
    const Image first = random_image(701, 333);
    const Image second = random_image(50, 61);
    write_png(scratch / "first.png", first);
    write_png(scratch / "second.png", second);
    const std::map<std::string, std::function<dvec3(int, int)>> references{
        {"negative", [&](int x, int y) { return 255.0 - color_at(first, x, y); }},
        {"laplacian",
         [&](int x, int y) {
             return 0.5 * glm::abs(convolve(first, x, y, {0, 1, 0, 1, -4, 1, 0, 1, 0}));
         }},
        {"convolution",
         [&](int x, int y) {
             return convolve(first, x, y, {1, 2, 3, -1, 1, 1, 0, 1, 2}) / 10.0;
         }},
        {"crossfade", [&](int x, int y) {
             return glm::mix(color_at(first, x, y), color_at(second, x * 50 / 701, y * 61 / 333), 0.25);
         }}};

    TestScene stand({.preset = "filters",
                     .file = scratch / "first.png",
                     .settings = settings({"split=0", "gain=0.5", "top_row=1,2,3", "fade=0.25",
                                           "second_image=" + (scratch / "second.png").string()})});
    for (const auto& [filter, reference] : references) {
        stand.scene.set("filter", filter);
        stand.scene.export_to(scratch / "out.png");
        const Image result = read_image(scratch / "out.png");
        ASSERT_EQ(std::pair(result.width, result.height), std::pair(701, 333));
        double worst = 0;
        for (int i = 0; i < 701 * 333; ++i) {
            const dvec3 expected = glm::clamp(reference(i % 701, i / 701), 0.0, 255.0);
            worst = std::max(worst, glm::distance(color_at(result, i % 701, i / 701), expected));
        }
        EXPECT_LT(worst, 0.9) << filter; // Half a level in each channel.
    }
}

TEST(Sketches, OneThatDoesNotBuildExitsWithTwoAndNamesItsLine) {
    const TemporaryFolder scratch;
    write_file(
        scratch / "bad.cl",
        "\xef\xbb\xbf// Saved on Windows.\r\nfloat3 pixel(Sketch s, Params p) {\r\n    return nonsense;\r\n}\r\n");
    const CommandResult result = run_command({app_path(), scratch / "bad.cl", "--headless"});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.errors, testing::HasSubstr((scratch / "bad.cl:3").string()));
}

TEST(Sketches, APresetNeverStartsAUsersOne) {
    const TemporaryFolder scratch;
    write_file(scratch / "mine.cl", asset("assets/sketches/template.cl"));
    TestScene({.settings = settings({"rings=9"}), .sketch = scratch / "mine.cl"})
        .scene.save_preset(scratch / "mine.toml");
    write_file(scratch / "sly.toml", "simulation = 'sketch'\nfile = 'mine.cl'\n");

    EXPECT_THAT([&] { TestScene({.preset = scratch / "mine.toml"}); }, is_refused_with("never starts one"));
    EXPECT_THAT([&] { TestScene({.preset = scratch / "sly.toml"}); }, is_refused_with("not a PNG or JPEG"));
    EXPECT_EQ(TestScene({.preset = scratch / "mine.toml", .sketch = scratch / "mine.cl"}).scene.params().real("rings"),
              9);
}

TEST(Sketches, PassesKeepTheirStateAndAccessorsNeverStray) {
    const TemporaryFolder scratch;
    write_file(scratch / "passes.cl", R"(
#define PASSES 2
#define REPEATS 3
float4 pass1(Sketch s, Params p) { return state(s, 1, s.pixel) + 1; }
float4 pass2(Sketch s, Params p) { return 2 * state(s, 1, s.pixel + (int2)(-1000003, 2000000000)); }
float3 pixel(Sketch s, Params p) {
    const float stray = image_at(s, 7, (int2)(INT_MAX, INT_MIN)).w - 1 + state(s, 99, (int2)INT_MIN).x;
    return (float3)(state(s, 1, s.pixel).x, state(s, 2, s.pixel).x, stray) / 255;
})");
    TestScene stand({.sketch = scratch / "passes.cl"});
    stand.run(5, 2);
    EXPECT_THAT(stand.picture().pixels, testing::Each(Rgba{30, 60, 0, 255}));
    stand.size = {500, 130};
    stand.run(1);
    EXPECT_THAT(stand.picture().pixels, testing::Each(Rgba{33, 66, 0, 255}));
    stand.size = {1, 1}; // Too little is left of the state to grow back from.
    stand.run(1);
    stand.size = {320, 200};
    stand.run(1);
    EXPECT_THAT(stand.picture().pixels, testing::Each(Rgba{3, 6, 0, 255}));
}

TEST(Sketches, AProgressiveOneSharpensAndThenAveragesOverEachPixel) {
    const TemporaryFolder scratch;
    write_file(scratch / "edge.cl", R"(
#define PROGRESSIVE 32
INLINE float4 sample(Sketch s, Params p) {
    return (float4)(s.pixel.x % 256, s.pixel.y % 256, s.position.x > 0.25f * s.pixel_width ? 255 : 0, 0);
}
float3 pixel(Sketch s, Params p) { return state(s, 1, s.pixel).xyz / 255; })");
    const auto pixels_out_of_place = [](const Image& image) {
        int count = 0;
        for (int i = 0; i < image.width * image.height; ++i) {
            const Rgba pixel = image.pixels[i];
            count += pixel.r != i % image.width % 256 || pixel.g != (image.height - 1 - i / image.width) % 256 ? 1 : 0;
        }
        return count;
    };
    TestScene stand({.settings = settings({"pixel_size=3"}), .sketch = scratch / "edge.cl"});
    stand.size = {20, 11};
    stand.run(1);
    EXPECT_EQ(pixels_out_of_place(stand.picture()), 20 * 11 - 7 * 4);
    EXPECT_EQ(pixels_out_of_place(stand.runner.capture(stand.scene, {2100, 1010})), 0); // In two launches.
    stand.run(8, 0);
    EXPECT_EQ(pixels_out_of_place(stand.picture()), 0);
    stand.run(9 * 32);
    EXPECT_NEAR(stand.picture().at(10, 5).b, 0.75 * 255, 12);
}

TEST(SketchKernels, EveryShippedOneRunsWithinItsBounds) {
    for (const auto& [name, text] : assets()) {
        if (name.starts_with("assets/sketches/")) {
            Recipe recipe = Recipe::from({.simulation = "sketch"}, Tier::cpu);
            recipe.sketch = {std::string(name), std::string(text)};
            recipe.params = {schema_of(*recipe.type, recipe.sketch), Tier::cpu};
            const auto small = settings({"count=100", "count=70", "n=256", "side=16", "blocks=1"});
            apply_settings(still_allowed(small, recipe.params.schema()), recipe.params);
            EXPECT_NO_THROW(Scene(gpu_context(), recipe).step(2, {9, 5})) << name;
        }
    }
}

} // namespace kernelarium::test
