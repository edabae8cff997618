#include "engine/core/arithmetic.hpp"
#include "engine/sims/life/painter.hpp"
#include "engine/sims/life/reference.hpp"
#include "tests/sims/life/helpers.hpp"
#include "tests/support/test_scene.hpp"

#include <fmt/core.h>

namespace kernelarium::life {
namespace {

using namespace test;

class LifeKernels : public OnBothLayouts {
protected:
    /// Random cells in `box`, or all over the rule's grid, through each of the `legs` in turn.
    static void expect_plain_result(const std::string& name, const std::vector<int>& legs, Box box = {}) {
        const Rule rule = Rule::parse(name);
        Universe universe(device(), rule);
        box = rule.grid ? universe.extent() : box;
        Pattern expected = random_cells(rule, box, 7);
        universe.start(expected, 1);
        for (const int generations : legs) {
            const Point margin = rule.grid ? Point{} : Point{generations, generations};
            box = {box.low - margin, box.high + margin};
            expected = run_plainly(expected, rule, box, universe.generation(), generations);
            universe.advance(generations);
        }
        EXPECT_EQ(universe.read(), expected) << name;
        EXPECT_EQ(universe.population(), expected.population()) << name;
    }
};
INSTANTIATE_FOR_BOTH_LAYOUTS(LifeKernels);

TEST_P(LifeKernels, StepATorusWithASeam) {
    device().start_launch_log();
    expect_plain_result("B3/S23:T131,21", {2, 9});
    const auto launches = device().take_launch_log();
    EXPECT_EQ(std::ranges::count(launches, "step_patches", &Launch::name), device().is_gpu() ? 1 : 0);
}

TEST_P(LifeKernels, StepDyingCellsBetweenDeadEdges) {
    expect_plain_result("345/2/4:P130,11", {3});
}

TEST_P(LifeKernels, KeepCellsWhenThePlaneGainsTiles) {
    Universe universe(device(), Rule::parse("B3/S23"));
    const Pattern near = cells_of("bo$2bo$3o!").moved({-9, 70});
    const Pattern far = cells_of("3o$o$bo!").moved({-300, 5});
    universe.start(near, 0);
    universe.write(far);
    Pattern both = near;
    both.paste(far, {});
    EXPECT_EQ(universe.read(), both);
}

TEST_P(LifeKernels, FillASoupAtItsDensity) {
    Universe universe(device(), Rule::parse("B3/S23:T200,90"));
    for (const double density : {0.0, 0.3, 1.0}) {
        universe.start({200, 90, density, 5});
        EXPECT_NEAR(static_cast<double>(universe.population()), density * 200 * 90, 1000 * density * (1 - density));
    }
}

TEST_P(LifeKernels, CountTheCellsOfEachTexelAtEveryLevel) {
    const Rule rule = Rule::parse("345/2/4:P150,139");
    Universe universe(device(), rule);
    const Pattern cells = random_cells(rule, universe.extent(), 3);
    universe.start(cells, 0);
    const Parameters params = parameters("life");
    Painter painter(device(), params);
    Viewport viewport;
    viewport.resize({21, 13});
    const auto picture = device().allocate<uint32_t>(24 * 16);
    for (const int level : {0, 1, 2, 3, 4, 6, 7, 9}) {
        viewport.show({{120, 120}, {135, 140}}, std::ldexp(1.1, -level));
        viewport.arrive();
        painter.paint(universe, viewport, picture);

        const Painter::Frame& frame = painter.frame();
        std::vector<uint32_t> expected(frame.pitch * frame.size.y);
        cells.for_each_run([&](Point first, int length, int state) {
            for (int64_t x = first.x; x < first.x + length; ++x) {
                const Point texel = Point{x >> level, first.y >> level} - Point{frame.corner.x, frame.corner.y};
                if (Box{{}, {frame.size.x, frame.size.y}}.contains(texel)) {
                    expected[texel.y * frame.pitch + texel.x] += level == 0 ? state : 1;
                }
            }
        });
        EXPECT_EQ(device().read(painter.counts(), 0, expected.size()), expected) << "level " << level;
    }
}

/// Sizes that would take too long under Oclgrind.
using LifeStepping = LifeKernels;
INSTANTIATE_FOR_BOTH_LAYOUTS(LifeStepping);

TEST_P(LifeStepping, MatchesThePlainRuleOnToriOfEveryShape) {
    for (const char* size : {"1,1", "2,3", "5,40", "127,9", "128,128", "1024,150", "4096,70", "4100,33", "8320,131"}) {
        expect_plain_result(std::string("B3/S23:T") + size, {1, 2, 37});
    }
}

TEST_P(LifeStepping, MatchesThePlainRuleBetweenDeadEdges) {
    for (const char* size : {"1,1", "128,3", "257,300", "4096,41"}) {
        expect_plain_result(std::string("345/2/4:P") + size, {1, 34});
    }
}

/// Deep passes over a large universe take other shapes of patch, a queue, or tall strips. Single steps take none.
TEST_P(LifeStepping, GivesTheSameInOneGoAsStepByStep) {
    const int scale = device().info().compute_units > 32 ? 1000 : 30;
    for (const int size : {4, 6, 8, 11, 16}) {
        const Soup soup{size * scale + 31, size * scale - 7, 0.4, 9};
        const auto grid = [&](const char* start, int width) {
            return fmt::format("{}{},{}", start, width, soup.height);
        };
        const int seamless = round_up(soup.width, tile_side);
        for (const std::string& rule :
             {grid("B3/S23:T", soup.width), grid("B3/S23:T", seamless), grid("B03/S23:T", seamless),
              grid("B3/S23:P", soup.width), std::string("B3/S23")}) {
            std::vector<Pattern> results;
            for (const int stride : {130, 1}) {
                Universe universe(device(), Rule::parse(rule));
                universe.start(soup);
                while (universe.generation() < 130) {
                    universe.advance(stride);
                }
                results.push_back(universe.read());
            }
            EXPECT_EQ(results[0], results[1]) << size << rule;
        }
    }
}

TEST_P(LifeStepping, MatchesThePlainRuleOnThePlane) {
    expect_plain_result("B3/S23", {5, 140}, {{-150, -20}, {130, 140}});
}

TEST_P(LifeStepping, MatchesThePlainRuleAtTheSpeedOfLight) {
    expect_plain_result("B12/S3V", {300}, {{120, 120}, {128, 128}});
}

TEST_P(LifeStepping, MatchesThePlainRuleWhenItAlternates) {
    expect_plain_result("B0124/S23:P140,50", {1, 20, 7});
}

TEST_P(LifeStepping, MatchesThePlainRuleInHenselNotation) {
    if (device().info().maker() == "NVIDIA" && !device().is_gpu()) {
        GTEST_SKIP() << "the CPU's layout needs more private memory for this rule than an NVIDIA GPU gives";
    }
    expect_plain_result("2-a3ij/2-i3-n/5:T140,50", {23});
}

} // namespace
} // namespace kernelarium::life
