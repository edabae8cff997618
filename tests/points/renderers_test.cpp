#include "engine/isosurface/ball_field.hpp"
#include "engine/points/ripples.hpp"
#include "engine/points/sphere_culler.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/test_scene.hpp"

#include <set>

namespace kernelarium::test {

namespace {

using namespace points;

double mean_green(const Image& image) {
    double sum = 0;
    for (const Rgba& pixel : image.pixels) {
        sum += pixel.g;
    }
    return sum / image.pixels.size();
}

using RendererKernels = OnBothLayouts;

TEST_P(RendererKernels, CullingKeepsEverySphereThatARayMeetsFirstAndDropsTheBuried) {
    std::vector<glm::vec4> spheres{{0, 0, 30, 1}, {40, 0, 0, 1}, {0, 0, 5, 0}}; // Behind, aside and dead.
    for (int i = 0; i < 7 * 7 * 12; ++i) {
        spheres.emplace_back(glm::vec3(i % 7 - 3, i / 7 % 7 - 3, -i / 49), 0.72f);
    }
    const Camera camera({0.3f, 0.2f, 12}, {0, 0, -1}, {61, 53}, 0.1f);
    const auto list = device().allocate<uint32_t>(spheres.size());
    const uint32_t count = SphereCuller(device())(device().upload(spheres), camera, 3.8f, list);
    const std::vector<uint32_t> kept = device().read(list, 0, count);
    EXPECT_LT(count, spheres.size() / 3);
    EXPECT_GE(kept.front(), 3U);

    for (int pixel = 0; pixel < 61 * 53; ++pixel) {
        const Ray ray = camera.ray_through(glm::vec2(glm::ivec2(pixel % 61, pixel / 61)) + 0.5f);
        std::set<std::pair<float, uint32_t>> hits;
        for (uint32_t i = 3; i < spheres.size(); ++i) {
            const float along = glm::dot(glm::vec3(spheres[i]) - ray.origin, ray.direction);
            const float miss = glm::distance(ray.origin + along * ray.direction, glm::vec3(spheres[i]));
            if (miss < spheres[i].w) {
                hits.emplace(along - std::sqrt(spheres[i].w * spheres[i].w - miss * miss), i);
            }
        }
        ASSERT_TRUE(hits.empty() || std::ranges::binary_search(kept, hits.begin()->second)) << pixel;
    }
}

TEST_P(RendererKernels, RipplesMapTheDepthAndGatherTheLightWithoutLosingIt) {
    const isosurface::Box box{{0, 0, 0}, {1, 1, 1}};
    isosurface::BallField field(device());
    field.reshape({.box = box, .resolution = 12, .largest_radius = 20, .falloff = isosurface::Falloff::quadratic});
    field.sum(device().upload(std::vector{glm::vec4(0.5f, -9.6f, 0.5f, 20)}), 1); // Its top at this iso is 0.4.
    Ripples ripples(device(), box, 40);
    const auto map = device().allocate<uint32_t>(40 * 40);
    ripples(field.grid(), 0.75f * 0.75f, 1, map);

    std::vector<double> light;
    double mean = 0;
    for (const Rgba texel : device().read(map.as<Rgba>())) {
        EXPECT_NEAR(texel.g / 255.0, 0.39, 0.025);
        light.push_back(4 * std::pow(texel.r / 255.0, 2));
        mean += light.back() / map.size();
    }
    EXPECT_NEAR(mean, 1, 0.1);
    EXPECT_GT(std::ranges::max(light), 1.5);
}

INSTANTIATE_FOR_BOTH_LAYOUTS(RendererKernels);

TEST(Stars, KeepTheirLightAsTheBodiesGrowInNumberAndNeedGravity) {
    TestScene few({.preset = "galaxies", .settings = settings({"count=1000"})});
    TestScene many({.preset = "galaxies", .settings = settings({"count=4000"})});
    EXPECT_NEAR(mean_green(many.picture()) / mean_green(few.picture()), 1, 0.1);
    TestScene pit({.preset = "ball-pit", .settings = settings({"count=9"})});
    EXPECT_THAT([&] { pit.scene.set("renderer", "stars"); }, is_refused_with("gravity"));
}

TEST(Splats, AreAsBrightInALargePictureAsInASmallOne) {
    TestScene stand({.settings = settings({"count=100000"})});
    stand.scene.step(100, stand.size);
    stand.size = {400, 800};
    const double small = mean_green(stand.picture());
    stand.size = {800, 1600};
    EXPECT_NEAR(mean_green(stand.picture()) / small, 1, 0.08);
}

} // namespace

} // namespace kernelarium::test
