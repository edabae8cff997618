#include "tests/sims/terrain/reference.hpp"
#include "tests/sims/terrain/test_terrain.hpp"

#include <gmock/gmock.h>

namespace kernelarium::test {

namespace {

using terrain::Region;

/// The largest difference from the reference, as a share of the height range.
double worst_miss(TestTerrain& site, const Region& region) {
    const ReferenceLand reference(site.params, TestTerrain::seed);
    const std::vector<float> heights = site.field.heights(region);
    double worst = 0;
    for (int i = 0; i < std::ssize(heights); ++i) {
        const glm::dvec2 place = region.origin + glm::dvec2(i % region.size.x, i / region.size.x) * region.spacing;
        const double miss = std::abs(heights[i] - reference.height(place));
        worst = std::isnan(miss) ? 1 : std::max(worst, miss / site.params.precise("vertical_scale"));
    }
    return worst;
}

using TerrainHeightKernels = OnBothLayouts;
using TerrainHeights = OnBothLayouts;

TEST_P(TerrainHeightKernels, MatchTheReference) {
    for (const std::string noise : {"ridged", "worley"}) {
        TestTerrain site(device(), {"noise=" + noise, "octaves=4", "terraces=3"});
        EXPECT_LT(worst_miss(site, {{-700, -300}, 311, {5, 3}}), 2e-5) << noise;
    }
}

TEST_P(TerrainHeightKernels, OfferNoiseAtPlainCoordinates) {
    constexpr std::string_view source = R"(
        #include "common/noise.cl"
        kernel void probe(global const float2* at, global float4* found) {
            const float2 p = at[get_global_id(0)];
            found[get_global_id(0)] = (float4)(perlin_noise(p.x, p.y, 5), worley_noise(p.x, p.y, 5),
                                               smooth_noise(p.x, p.y, 5), fractal_noise(p.x, p.y, 5, 2, 0.5f));
        })";
    const std::vector<glm::vec2> points{{0.3f, 0.9f}, {-4.25f, 7.5f}, {-1, 2}, {17.01f, -33.7f}};
    const auto found = device().allocate<glm::vec4>(points.size());
    program_from(device(), "probe.cl", source).kernel("probe", 4)(points.size(), device().upload(points), found);
    const std::vector<glm::vec4> values = device().read(found);
    for (size_t i = 0; i < points.size(); ++i) {
        const glm::dvec2 at = points[i];
        const double finer = reference_gradient_noise(2.0 * at + glm::dvec2(0.37, 0.61), 5 + 0x9e3779b9U);
        EXPECT_NEAR(values[i].x, reference_gradient_noise(at, 5), 1e-5);
        EXPECT_NEAR(values[i].y, reference_cellular_noise(at, 5), 1e-5);
        EXPECT_NEAR(values[i].z, reference_value_noise(at, 5), 1e-5);
        EXPECT_NEAR(values[i].w, (2 * reference_gradient_noise(at, 5) + finer) / 3, 1e-5);
    }
}

TEST_P(TerrainHeights, MatchTheReferenceNearAndTenThousandKilometresAway) {
    const std::vector<std::vector<std::string>> lands{
        {"octaves=16"},
        {"warp=0", "gullies=0", "lacunarity=2", "offset=0.7", "stretch=1.7"},
        {"noise=fbm", "lowlands=-0.5", "terraces=5"},
        {"noise=billow", "gain=0.6"},
        {"noise=worley", "octaves=6"}};
    for (const auto& land : lands) {
        TestTerrain site(device(), land);
        for (const glm::dvec2 origin : {glm::dvec2(-900, -600), {1e7, 1e7}, {-1e7, 3e6}}) {
            EXPECT_LT(worst_miss(site, {origin, 173.25, {19, 35}}), 2e-5) << land.front() << " at " << origin.x;
            EXPECT_LT(worst_miss(site, {origin, 0.125, {19, 35}}), 2e-5) << land.front() << " at " << origin.x;
        }
    }
}

// Floats are a metre apart out there, so ground made from them would be flat between some of these samples.
TEST_P(TerrainHeights, FollowTheFinestSlopesFarAway) {
    TestTerrain site(device(), {"octaves=18", "gain=0.55"});
    const ReferenceLand reference(site.params, TestTerrain::seed);
    const Region line{{-1e7, 1e7}, 0.0625, {200, 1}};
    const std::vector<float> heights = site.field.heights(line);
    double missed = 0;
    double total = 0;
    for (int i = 1; i < line.size.x; ++i) {
        const glm::dvec2 place = line.origin + glm::dvec2(i * line.spacing, 0);
        const double rise = reference.height(place) - reference.height(place - glm::dvec2(line.spacing, 0));
        missed += std::abs(heights[i] - heights[i - 1] - rise);
        total += std::abs(rise);
    }
    EXPECT_LT(missed, 0.03 * total);
}

TEST_P(TerrainHeights, AreTheSameBitsOnAnyGrid) {
    TestTerrain site(device(), {});
    const Region fine{{-1234.5, 1e7}, 0.3, {61, 61}};
    const Region coarse{fine.origin + 0.3 * 7, 0.9, {17, 17}};
    const std::vector<float> all = site.field.heights(fine);
    const std::vector<float> some = site.field.heights(coarse);
    for (int i = 0; i < std::ssize(some); ++i) {
        ASSERT_EQ(some[i], all[(7 + i / 17 * 3) * 61 + 7 + i % 17 * 3]) << i;
    }
}

// The kernel limits heights to their range, which would hide a NaN. The reference does not.
TEST_P(TerrainHeights, StayRightAtTheEndsOfEverySliderWithTheMostOctaves) {
    for (const std::string& end : slider_ends({"Land"})) {
        TestTerrain site(device(), {"octaves=24", end});
        EXPECT_LT(worst_miss(site, {{-5000, 2000}, 997, {9, 9}}), 1e-3) << end;
    }
}

INSTANTIATE_FOR_BOTH_LAYOUTS(TerrainHeightKernels);
INSTANTIATE_FOR_BOTH_LAYOUTS(TerrainHeights);

} // namespace

} // namespace kernelarium::test
