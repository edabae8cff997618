#include "tests/sims/terrain/test_terrain.hpp"

#include <glm/glm.hpp>
#include <gmock/gmock.h>

#include <map>

namespace kernelarium::test {

namespace {

using terrain::Brush;
using testing::DoubleNear;
using testing::FloatNear;
using testing::Pointwise;

/// A closed basin in double precision and in cells, which visits each link once and moves things along it.
class ReferenceBasin {
public:
    ReferenceBasin(const Parameters& params, glm::ivec2 size, std::vector<double> heights, std::vector<double> depths)
        : ground(std::move(heights)), water(std::move(depths)), sediment(ground.size()), params_(params), size_(size) {}

    void step() {
        ReferenceBasin old = *this;
        power_.assign(ground.size(), 0);
        fall_.assign(ground.size(), 0);
        for (int from = 0; from < std::ssize(ground); ++from) {
            for (const glm::ivec2 way : {glm::ivec2(1, 0), {0, 1}, {1, 1}, {-1, 1}}) {
                const glm::ivec2 to = glm::ivec2(from % size_.x, from / size_.x) + way;
                if (to.x >= 0 && to.x < size_.x && to.y < size_.y) {
                    flow(old, from, to.y * size_.x + to.x, glm::length(glm::dvec2(way)));
                }
            }
        }
        for (size_t i = 0; i < ground.size(); ++i) {
            const double room = capacity() * power_[i] - sediment[i];
            const double dug =
                room > 0 ? std::min(dissolving() * room, 0.1 * fall_[i]) : 0.1 * params_.precise("deposition") * room;
            ground[i] -= dug;
            sediment[i] += dug;
            water[i] = water[i] * (1 - 0.006 * params_.precise("evaporation")) + 2e-4 * params_.precise("rain");
        }
    }

    std::vector<double> ground;
    std::vector<double> water;
    std::vector<double> sediment;

private:
    double capacity() const { return 250 * params_.precise("capacity"); }
    double dissolving() const { return 0.04 * params_.precise("dissolving"); }

    void flow(const ReferenceBasin& old, int a, int b, double length) {
        const double fall = old.ground[a] - old.ground[b];
        const double head = (fall + old.water[a] - old.water[b]) / (length * length);
        const double depth = old.water[head > 0 ? a : b] + 0.004;
        double& velocity = velocities_[{a, b}];
        velocity = std::clamp((velocity * depth + std::min(0.15 * depth, 0.12) * head) / (depth + 0.02),
                              -0.145 / length, 0.145 / length);
        const int upstream = velocity > 0 ? a : b;
        const double talus = std::tan(glm::radians(params_.precise("talus_angle"))) * length;
        const double slumping = std::min(0.006 * capacity() * dissolving() * (old.water[a] + old.water[b]), 0.03);
        const double slid = 0.08 * params_.precise("crumbling") * (fall - std::clamp(fall, -talus, talus));
        for (const auto& [plane, moved] : {std::pair(&water, velocity * old.water[upstream]),
                                           {&sediment, velocity * old.sediment[upstream]},
                                           {&ground, (slid + slumping * fall) / (length * length)}}) {
            (*plane)[a] -= moved;
            (*plane)[b] += moved;
        }
        const double slope = std::clamp((velocity > 0 ? fall : -fall) / length, 0.0, 1.0);
        power_[upstream] += std::abs(velocity) * old.water[upstream] * (slope + 0.02);
        fall_[a] = std::max(fall_[a], fall);
        fall_[b] = std::max(fall_[b], -fall);
    }

    const Parameters& params_;
    glm::ivec2 size_;
    std::map<std::pair<int, int>, double> velocities_;
    std::vector<double> power_;
    std::vector<double> fall_;
};

using TerrainErosionKernels = OnBothLayouts;
using TerrainErosion = OnBothLayouts;

TEST_P(TerrainErosionKernels, MatchTheReference) {
    TestTerrain site(device(),
                     {"closed_basin=true", "export_spacing=1", "vertical_scale=4", "rain=1", "brush_size=0.4"});
    site.open(random_heightmap({11, 6}));
    site.editor.brush(Brush::rain, {4, 2}, 1);
    const terrain::Edits& edits = site.field.edits;
    ReferenceBasin reference(site.params, {11, 6}, site.cells(edits.ground), site.cells(edits.water));
    for (int step = 0; step < 4; ++step) {
        reference.step();
    }
    site.editor.erode(4);
    EXPECT_GT(site.total(site.editor.sediment()), 0.1);
    EXPECT_THAT(site.cells(edits.ground), Pointwise(DoubleNear(1e-4), reference.ground));
    EXPECT_THAT(site.cells(edits.water), Pointwise(DoubleNear(1e-4), reference.water));
    EXPECT_THAT(site.cells(site.editor.sediment()), Pointwise(DoubleNear(1e-4), reference.sediment));
}

TEST_P(TerrainErosionKernels, BrushARoundHillThatScalesWithTheRange) {
    TestTerrain site(device(), {"export_spacing=2", "vertical_scale=100", "brush_size=0.25", "brush_strength=1"});
    site.open(heightmap_of({13, 7}, [](int /*column*/, int /*row*/) { return 0; }));
    site.editor.brush(Brush::raise, {22, 4}, 1);
    site.editor.brush(Brush::lower, {22, 4}, 0.5f);
    site.params.set("vertical_scale", 200);
    site.editor.follow_parameters();
    const std::vector<float> heights = site.heights();
    for (int i = 0; i < std::ssize(heights); ++i) {
        const double away = glm::distance(glm::dvec2(i % 13, i / 13), {11, 2}) / 3;
        EXPECT_NEAR(heights[i], 9 * std::pow(std::max(1 - away * away, 0.0), 2), 1e-4) << i;
    }
}

TEST_P(TerrainErosion, ConservesRockPlusSedimentInAClosedBasin) {
    TestTerrain site(device(), {"closed_basin=true", "export_size=67", "export_spacing=30", "rain=1", "crumbling=1"});
    site.editor.erode(0);
    const std::vector<double> before = site.cells(site.field.edits.ground);
    const double rock = site.total(site.field.edits.ground);
    site.editor.erode(2000);
    const std::vector<double> after = site.cells(site.field.edits.ground);
    const double moved = std::inner_product(before.begin(), before.end(), after.begin(), 0.0, std::plus(),
                                            [](double a, double b) { return std::abs(a - b); });
    EXPECT_GT(moved, 0.01 * rock);
    // A thousandth of what has moved, which is far less than a thousandth of all the rock.
    EXPECT_NEAR(site.total(site.field.edits.ground) + site.total(site.editor.sediment()), rock, 1e-3 * moved);
}

TEST_P(TerrainErosion, LetsWaterOutOnlyThroughOpenEdges) {
    TestTerrain closed(device(),
                       {"closed_basin=true", "export_size=20", "export_spacing=10", "rain=1", "evaporation=0"});
    TestTerrain open(device(), {"export_size=20", "export_spacing=10", "rain=1", "evaporation=0"});
    closed.editor.erode(500);
    open.editor.erode(500);
    EXPECT_NEAR(closed.total(closed.field.edits.water), 400, 0.1); // 2 mm on 400 cells, 500 times.
    EXPECT_LT(open.total(open.field.edits.water), 300);
}

TEST_P(TerrainErosion, CrumblesACliffToTheTalusAngle) {
    TestTerrain site(device(), {"rain=0", "crumbling=1", "talus_angle=45", "export_spacing=1", "vertical_scale=10"});
    site.open(heightmap_of({30, 3}, [](int column, int /*row*/) { return column < 15 ? 65535 : 0; }));
    site.editor.erode(1500);
    const std::vector<float> heights = site.heights();
    EXPECT_NEAR(heights[44] - heights[45], 1, 0.01);
    EXPECT_NEAR(heights[30] - heights[59], 10, 1e-3);
}

TEST_P(TerrainErosion, StaysFiniteAtTheEndsOfEverySlider) {
    std::vector<std::vector<std::string>> cases{
        {"rain=1", "evaporation=0", "capacity=1", "dissolving=1", "deposition=1", "crumbling=1", "talus_angle=0"},
        {"export_spacing=0.001", "vertical_scale=100000"},
        {"export_spacing=10000", "vertical_scale=0.1"}};
    for (const std::string& end : slider_ends({"Erosion"})) {
        cases.push_back({end});
    }
    for (std::vector<std::string> assignments : cases) {
        assignments.emplace_back("closed_basin=true");
        TestTerrain site(device(), assignments);
        site.open(random_heightmap({21, 13}));
        site.editor.brush(Brush::rain, site.field.chosen_region().centre(), 20);
        site.editor.erode(400);
        const double top = site.params.precise("vertical_scale");
        const auto is_within = [](double low, double high) {
            return testing::AllOf(testing::Ge(low), testing::Le(high));
        };
        EXPECT_THAT(site.cells(site.field.edits.ground), testing::Each(is_within(0, 1.5 * top))) << assignments.front();
        EXPECT_THAT(site.cells(site.field.edits.water), testing::Each(is_within(0, 1e7))) << assignments.front();
        EXPECT_THAT(site.cells(site.editor.sediment()), testing::Each(is_within(-1e-6 * top, 1e7)))
            << assignments.front();
    }
}

TEST_P(TerrainErosion, IsInTheWorldsHeightsAndOutlivesAChangeOfTheLand) {
    TestTerrain site(device(), {"export_size=33", "export_spacing=20"});
    TestTerrain untouched(device(), {"export_size=33", "export_spacing=20"});
    const auto change = [&] {
        std::vector<float> heights = site.heights();
        std::ranges::transform(heights, untouched.heights(), heights.begin(), std::minus());
        return heights;
    };
    site.editor.erode(300);
    EXPECT_THAT(site.heights(), Pointwise(FloatNear(1e-3f), site.cells(site.field.edits.ground)));
    const std::vector<float> eroded = change();
    EXPECT_LT(std::ranges::min(eroded), -0.5f);

    for (TestTerrain* each : {&site, &untouched}) {
        each->params.set("gain", 0.3);
        each->field.reshape();
        each->editor.follow_parameters();
    }
    EXPECT_THAT(change(), Pointwise(FloatNear(1e-3f), eroded));
    site.editor.discard();
    EXPECT_EQ(site.heights(), untouched.heights());
}

INSTANTIATE_FOR_BOTH_LAYOUTS(TerrainErosionKernels);
INSTANTIATE_FOR_BOTH_LAYOUTS(TerrainErosion);

} // namespace

} // namespace kernelarium::test
