#include "engine/sims/metaballs/balls.hpp"
#include "tests/isosurface/meshes.hpp"
#include "tests/support/test_scene.hpp"

#include <numbers>
#include <random>

namespace kernelarium::test {

namespace {

using namespace metaballs;

/// Every ball, one after another, from the falloffs' usual formulas.
double field_at(const std::vector<glm::vec4>& balls, const FieldShape& shape, glm::dvec3 place) {
    double sum = 0;
    for (const glm::vec4& ball : balls) {
        const double r = glm::distance(place, glm::dvec3(ball)) / std::min(std::abs(ball.w), shape.largest_radius);
        if (r < 1) {
            const double wyvill = 1 - 22.0 / 9 * std::pow(r, 2) + 17.0 / 9 * std::pow(r, 4) - 4.0 / 9 * std::pow(r, 6);
            const std::array values{std::pow(1 - r * r, 2), wyvill, std::pow(1 - r * r, 3), std::pow(1 - r * r, 4)};
            sum += std::copysign(values.at(static_cast<size_t>(shape.falloff)) * shape.stiffness, ball.w);
        }
    }
    return sum;
}

/// Some lie outside the box, some take away, some are too large, and some are dead or lost.
std::vector<glm::vec4> random_balls(size_t count, const FieldShape& shape) {
    std::mt19937 random(count);
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    std::vector<glm::vec4> balls{{0.5f, 0.2f, 0.3f, 0}, {NAN, 0, 0, 0.1f}, {1e30f, 0, 0, 0.1f}};
    while (balls.size() < count) {
        const glm::dvec3 share{between(-0.2f, 1.2f), between(-0.2f, 1.2f), between(-0.2f, 1.2f)};
        balls.emplace_back(shape.box.low + share * shape.box.extent(), shape.largest_radius * between(-0.5f, 1.2f));
    }
    return balls;
}

void expect_reference_field(Device& device, size_t count, const FieldShape& shape) {
    const auto balls = random_balls(count, shape);
    BallField field(device);
    field.reshape(shape);
    device.fill(field.grid().samples.as<float>(), NAN);
    field.sum(device.upload(balls), count);
    const Grid& grid = field.grid();
    const auto samples = device.read(grid.samples.as<float>());
    for (size_t i = 0; i < samples.size(); ++i) {
        const glm::dvec4 at(i % grid.row(), i % grid.slice() / grid.row(), i / grid.slice(), 1);
        if (at.x < grid.size.x) {
            ASSERT_NEAR(samples[i], field_at(balls, shape, grid.to_world * at), 1e-4) << "sample " << i;
        }
    }
}

Mesh painted_mesh(Device& device, const std::vector<glm::vec4>& balls, const std::vector<glm::vec4>& colors,
                  const FieldShape& shape, double iso) {
    BallField field(device);
    field.reshape(shape);
    field.sum(device.upload(balls), balls.size());
    Extractor extractor(device, SampleType::float32);
    DeviceMesh mesh;
    extractor.extract(field.grid(), iso, mesh);
    mesh.colors = device.allocate<Rgba>(mesh.size.vertices);
    field.paint(device.upload(colors), mesh);
    return extractor.read(mesh);
}

const Box unit_box{glm::dvec3(0), glm::dvec3(1)};

using BallKernels = OnBothLayouts;

TEST_P(BallKernels, FieldMatchesTheSumOverEveryBall) {
    expect_reference_field(device(), 24, {{{-1, 0, 0}, {0, 0.3, 0.9}}, 13, 0.3f});
}

TEST_P(BallKernels, PaintGivesExactNormalsAndBlendsColours) {
    const std::vector<glm::vec4> balls{
        {0.33f, 0.5f, 0.5f, 0.4f}, {0.67f, 0.5f, 0.5f, 0.4f}, {0.5f, 0.75f, 0.5f, -0.2f}};
    const FieldShape shape{unit_box, 10, 0.4f, Falloff::wyvill};
    const Mesh mesh = painted_mesh(device(), balls, {{1, 0, 0, 1}, {0, 0, 1, 1}, {0, 0, 0, 1}}, shape, 0.4);
    ASSERT_TRUE(is_watertight(mesh));
    for (size_t i = 0; i < mesh.positions.size(); ++i) {
        const glm::dvec3 place = mesh.positions[i];
        glm::dvec3 downhill;
        for (int axis = 0; axis < 3; ++axis) {
            const glm::dvec3 nudge = glm::dmat3(1e-6)[axis];
            downhill[axis] = field_at(balls, shape, place - nudge) - field_at(balls, shape, place + nudge);
        }
        EXPECT_LT(glm::distance(glm::dvec3(mesh.normals[i]), glm::normalize(downhill)), 1e-3);
        EXPECT_EQ(mesh.colors[i].r > mesh.colors[i].b, place.x < 0.5);
        EXPECT_EQ(mesh.colors[i].b > 0, place.x > 0.35 || glm::distance(place, glm::dvec3(balls[1])) < 0.39);
    }
}

TEST_P(BallKernels, FountainDropsFallAsGravitySays) {
    const Parameters params = parameters("metaballs", {"motion=fountain", "balls=7", "variety=0", "radius=1"});
    Balls balls(device(), params, 3);
    std::array<glm::vec4, 3> path{};
    for (glm::vec4& place : path) {
        balls.move(2, {});
        place = device().read(balls.balls())[1]; // This one is in mid-flight.
    }
    const glm::vec4 acceleration = (path[0] - 2.0f * path[1] + path[2]) / std::pow(2 * step_seconds, 2.0f);
    EXPECT_LT(glm::distance(acceleration, {0, -3, 0, 0}), 0.01f);
    EXPECT_NEAR(path[0].w, 1 / std::cbrt(7.0f), 1e-6f);
}

INSTANTIATE_FOR_BOTH_LAYOUTS(BallKernels);

using BallFields = OnBothLayouts;

TEST_P(BallFields, MatchTheSumForEveryFalloffAndRadius) {
    expect_reference_field(device(), 400, {{{0, 0, 0}, {2, 0.7, 0.5}}, 45, 0.13f, Falloff::quadratic, 2});
    expect_reference_field(device(), 900, {unit_box, 17, 0.04f, Falloff::wyvill});
    expect_reference_field(device(), 9, {unit_box, 33, 3, Falloff::quartic, 0.5f});
    expect_reference_field(device(), 3, {unit_box, 4, 0.5f});
}

TEST_P(BallFields, OneBallIsTheSphereThatItsFalloffPredicts) {
    const Mesh mesh =
        painted_mesh(device(), {{0.5f, 0.5f, 0.5f, 0.6f}}, {glm::vec4(0.216f)}, {unit_box, 96, 0.6f}, 0.125);
    const double radius = 0.6 * std::sqrt(0.5);
    EXPECT_NEAR(volume_of(mesh) / (4 * std::numbers::pi / 3 * std::pow(radius, 3)), 1, 2e-3);
    EXPECT_NEAR(mesh.colors.front().g, 128, 1); // In sRGB.
}

TEST_P(BallFields, BallsThatLeaveTheGridAreCappedFlat) {
    const Mesh mesh = painted_mesh(device(), {{0.5f, 0, 0.5f, 0.6f}}, {glm::vec4(1)}, {unit_box, 50, 0.6f}, 0.125);
    EXPECT_TRUE(is_watertight(mesh));
    EXPECT_NEAR(volume_of(mesh) / (2 * std::numbers::pi / 3 * std::pow(0.6 * std::sqrt(0.5), 3)), 1, 5e-3);
    for (size_t i = 0; i < mesh.positions.size(); ++i) {
        ASSERT_EQ(mesh.normals[i].y < -0.999f, mesh.positions[i].y < 1e-5f);
    }
}

TEST_P(BallFields, MotionsKeepTheBallsInTheBoxAndRepeatExactly) {
    for (const std::string motion : {"orbits", "lava", "fountain"}) {
        const Parameters params = parameters("metaballs", {"motion=" + motion, "balls=101", "negative=0.25"});
        Balls balls(device(), params, 5);
        Balls in_single_steps(device(), params, 5);
        const auto start = device().read(balls.balls());
        balls.move(300, {});
        for (int step = 0; step < 300; ++step) {
            in_single_steps.move(1, {});
        }
        const auto end = device().read(balls.balls());
        EXPECT_TRUE(end == device().read(in_single_steps.balls())) << motion;
        EXPECT_EQ(std::ranges::count_if(end, [](glm::vec4 ball) { return std::signbit(ball.w); }), 25) << motion;
        for (size_t i = 0; i < end.size(); ++i) {
            EXPECT_NE(end[i], start[i]);
            EXPECT_LE(std::max({std::abs(end[i].x), std::abs(end[i].y - 1), std::abs(end[i].z)}), 1.05f) << motion;
        }
    }
}

INSTANTIATE_FOR_BOTH_LAYOUTS(BallFields);

} // namespace

} // namespace kernelarium::test
