// Each lesson against plain C++, and on Oclgrind.

#include "tests/support/buffers.hpp"
#include "tests/support/command.hpp"

#include <gmock/gmock.h>

#include <numeric>

namespace kernelarium::test {

namespace {

using testing::DoubleNear;
using testing::Pointwise;

class Lessons : public testing::Test {
protected:
    void SetUp() override {
        if (gpu_context().device.info().largest_group < 256) {
            GTEST_SKIP() << "the lessons use work-groups of 256";
        }
    }

    void start(const std::string& lesson, const std::vector<std::string>& assignments, int steps) {
        stand.emplace(SceneRequest{.preset = lesson, .settings = settings(assignments)});
        stand->size = {16, 8};
        stand->run(1, steps);
    }

    void TearDown() override { EXPECT_TRUE(!stand || stand->scene.simulation().failed_checks().empty()); }
    std::vector<double> read(const std::string& buffer, size_t count) { return numbers_in(*stand, buffer, count); }

    std::optional<TestScene> stand;
};

} // namespace

TEST_F(Lessons, AreCleanOnOclgrind) {
    if (!is_installed("oclgrind")) {
        GTEST_SKIP() << "oclgrind is not installed";
    }
    for (const auto& [lesson, size] : std::map<std::string, std::string>{{"01-vectors", "n=53"},
                                                                         {"02-life", "side=21"},
                                                                         {"03-fountain", "count=100"},
                                                                         {"04-gravity", "n=70"},
                                                                         {"05-matrices", "blocks=1"},
                                                                         {"06-histogram", "n=999"},
                                                                         {"07-bitonic-sort", "steps_per_stage=1"}}) {
        const CommandResult result = run_command(
            {app_path(), "check", fmt::format("{}/assets/sketches/lesson-{}.cl", KERNELARIUM_SOURCE_DIR, lesson),
             "--set", size});
        EXPECT_EQ(result.status, 0) << result.output << result.errors;
    }
}

TEST_F(Lessons, AddVectorsAndMeasureTheSeries) {
    constexpr int n = 53;
    start("lesson-01-vectors", {"n=53", "reach=4"}, 1);
    std::vector<double> sum = read("wave", n);
    std::ranges::transform(sum, read("jitter", n), sum.begin(), std::plus());
    EXPECT_THAT(read("sum", n), Pointwise(DoubleNear(1e-6), sum));
    std::vector<double> running;
    for (int i = 0; i < n; ++i) {
        const std::span near(sum.begin() + std::max(i - 4, 0), sum.begin() + std::min(i + 5, n));
        const double mean = std::accumulate(near.begin(), near.end(), 0.0) / near.size();
        const double squares = std::inner_product(near.begin(), near.end(), near.begin(), 0.0) / near.size();
        running.insert(running.end(), {mean, std::sqrt(squares - mean * mean)});
    }
    EXPECT_THAT(read("running", 2 * n), Pointwise(DoubleNear(1e-5), running));
}

TEST_F(Lessons, StepLife) {
    constexpr int side = 21;
    start("lesson-02-life", {"side=21"}, 0);
    const std::vector<double> before = read("cells", side * side);
    std::vector<int> neighbourhood(before.size());
    for (int cell = 0; cell < side * side; ++cell) {
        for (int offset = 0; offset < 9 && before[cell] == 1; ++offset) {
            ++neighbourhood[(cell / side + offset / 3 + side - 1) % side * side +
                            (cell + offset % 3 + side - 1) % side];
        }
    }
    std::vector<double> after;
    std::ranges::transform(before, neighbourhood, std::back_inserter(after),
                           [](double cell, int all) { return all == 3 || (all == 4 && cell == 1); });
    stand->run(1);
    EXPECT_THAT(after, testing::Contains(1));
    EXPECT_EQ(read("cells", side * side), after);
}

TEST_F(Lessons, ThrowAFountainAsHighAsItsSpeedAllows) {
    start("lesson-03-fountain", {"count=150", "speed=3"}, 24);
    const TemporaryFolder scratch;
    stand->scene.export_to(scratch / "points.ply");
    const std::string file = read_file(scratch / "points.ply", 1 << 20);
    const std::string_view points = std::string_view(file).substr(file.find("end_header\n") + 11);
    float highest = -INFINITY;
    for (size_t point = 0; point < 150; ++point) {
        const auto y = static_cast<float>(
            NumberType{'f', 4}.read(reinterpret_cast<const std::byte*>(&points[point * points.size() / 150 + 4])));
        highest = y != 0 ? std::max(highest, y) : highest; // The unborn wait at the origin.
    }
    EXPECT_NEAR(highest, -1.4 + 3 * 3 / (2 * 9.81), 0.06);
}

TEST_F(Lessons, SumGravity) {
    constexpr int n = 70;
    start("lesson-04-gravity", {"n=70"}, 0);
    const std::vector<double> bodies = read("bodies", 4 * n);
    std::vector<double> pulls(bodies.size());
    for (int pair = 0; pair < n * n; ++pair) {
        const double* here = &bodies[pair / n * 4];
        const double* there = &bodies[pair % n * 4];
        const double distance = std::hypot(there[0] - here[0], there[1] - here[1], there[2] - here[2]);
        for (int axis = 0; axis < 3; ++axis) {
            pulls[pair / n * 4 + axis] +=
                there[3] * (there[axis] - here[axis]) / std::pow(distance * distance + 0.005, 1.5);
        }
    }
    stand->run(1);
    EXPECT_THAT(read("tiled", 4 * n), Pointwise(DoubleNear(1e-4), pulls));
}

TEST_F(Lessons, MultiplyMatrices) {
    constexpr int n = 128;
    start("lesson-05-matrices", {"blocks=1"}, 1);
    const std::vector<double> a = read("a", n * n);
    const std::vector<double> b = read("b", n * n);
    std::vector<double> product(a.size());
    for (int cell = 0; cell < n * n; ++cell) {
        for (int k = 0; k < n; ++k) {
            product[cell] += a[cell / n * n + k] * b[k * n + cell % n];
        }
    }
    EXPECT_THAT(read("blocked", n * n), Pointwise(DoubleNear(1e-4), product));
}

TEST_F(Lessons, CountReduceAndScan) {
    start("lesson-06-histogram", {"n=17001"}, 2);
    std::vector<double> bins(256);
    for (const double sample : read("samples", 17001)) {
        ++bins.at(static_cast<size_t>(sample));
    }
    EXPECT_EQ(read("bins", 256), bins);
    EXPECT_EQ(read("largest", 1).front(), std::ranges::max(bins));
    std::partial_sum(bins.begin(), bins.end(), bins.begin());
    EXPECT_EQ(read("totals", 256), bins);
}

TEST_F(Lessons, SortInAKnownNumberOfStages) {
    start("lesson-07-bitonic-sort", {"levels=6", "steps_per_stage=1"}, 1);
    std::vector<double> keys = read("keys", 64);
    std::ranges::sort(keys);
    stand->run(1, 20);
    EXPECT_NE(read("keys", 64), keys);
    stand->run(1);
    EXPECT_EQ(read("keys", 64), keys);
}

} // namespace kernelarium::test
