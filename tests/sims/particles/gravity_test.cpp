#include "engine/sims/particles/gravity.hpp"

#include "tests/sims/particles/test_behaviour.hpp"
#include "tests/support/refusal.hpp"

#include <numbers>

namespace kernelarium::test {

namespace {

using glm::dvec3;
using particles::Gravity;
using particles::total_mass;

constexpr double softening = 0.1;

std::vector<dvec3> accelerations(const std::vector<glm::vec4>& positions) {
    std::vector<dvec3> sums(positions.size());
    for (size_t i = 0; i < positions.size(); ++i) {
        for (const glm::vec4& other : positions) {
            const dvec3 offset = dvec3(other) - dvec3(positions[i]);
            sums[i] += offset * (total_mass / positions.size() /
                                 std::pow(glm::dot(offset, offset) + softening * softening, 1.5));
        }
    }
    return sums;
}

double energy(const std::vector<glm::vec4>& positions, const std::vector<glm::vec4>& velocities) {
    const double mass = double{total_mass} / positions.size();
    double sum = 0;
    for (size_t i = 0; i < positions.size(); ++i) {
        sum += mass / 2 * glm::dot(dvec3(velocities[i]), dvec3(velocities[i]));
        for (size_t j = 0; j < i; ++j) {
            sum -= mass * mass / std::hypot(gap_between(positions[i], positions[j]), softening);
        }
    }
    return sum;
}

void expect_right_forces(Device& device, int count) {
    TestBehaviour<Gravity> gravity(device, {"behaviour=gravity", "model=plummer", "count=" + std::to_string(count)});
    const auto start = gravity.positions();
    const auto pace = gravity.velocities();
    const double exact_energy = energy(start, pace);
    EXPECT_NEAR(gravity.behaviour.energy(gravity.state), exact_energy, 1e-5 * std::abs(exact_energy) + 1e-4);
    gravity.advance(1);

    const auto end = gravity.positions();
    const auto velocities = gravity.velocities();
    const auto before = accelerations(start);
    const auto after = accelerations(end);
    for (int i = 0; i < count; ++i) {
        const dvec3 half_way = dvec3(pace[i]) + before[i] / 120.0;
        ASSERT_LT(gap_between(end[i], dvec3(start[i]) + half_way / 60.0), 2e-6) << "body " << i << " of " << count;
        ASSERT_LT(gap_between(velocities[i], half_way + after[i] / 120.0), 2e-6) << "body " << i << " of " << count;
    }
}

} // namespace

using GravityKernels = OnBothLayouts;

TEST_P(GravityKernels, AStepAndTheEnergyMatchDoublePrecision) {
    expect_right_forces(device(), 1);
    expect_right_forces(device(), 67);
}

INSTANTIATE_FOR_BOTH_LAYOUTS(GravityKernels);

using Gravitation = OnBothLayouts;

TEST_P(Gravitation, ForcesMatchAcrossManyTiles) {
    for (const int count : {256, 257, 1024, 2003}) {
        expect_right_forces(device(), count);
    }
}

TEST_P(Gravitation, AnEllipticOrbitOfTwoBodiesCloses) {
    // Kepler's third law gives the period. The pace makes that a whole number of steps.
    constexpr double separation = 3;
    constexpr double speed = 1.3;
    constexpr int steps = 500;
    const double semi_major_axis = 1 / (2 / separation - speed * speed / total_mass);
    const double period = 2 * std::numbers::pi * std::sqrt(std::pow(semi_major_axis, 3) / total_mass);
    TestBehaviour<Gravity> gravity(device(), {"behaviour=gravity", "count=2", "softening=0.01"});
    gravity.params.set("pace", period * 60 / steps);
    const glm::vec4 position(separation / 2, 0, 0, 0);
    const glm::vec4 velocity(0, 0, speed / 2, 0);
    gravity.behaviour.start_from(gravity.state, {{position, -position}, {velocity, -velocity}});

    gravity.advance(steps / 2);
    EXPECT_NEAR(gravity.positions()[0].x, separation / 2 - semi_major_axis, 2e-3);
    gravity.advance(steps / 2);
    EXPECT_LT(gap_between(gravity.positions()[0], position), 3e-3);
}

TEST_P(Gravitation, TwoBodiesAtOnePlaceStayThere) {
    TestBehaviour<Gravity> gravity(device(), {"behaviour=gravity", "count=2", "softening=0.01"});
    const std::vector<glm::vec4> zeros(2, glm::vec4(0));
    gravity.behaviour.start_from(gravity.state, {zeros, zeros});
    gravity.advance(3);
    EXPECT_EQ(glm::vec3(gravity.positions()[1]), glm::vec3(0));
}

INSTANTIATE_FOR_BOTH_LAYOUTS(Gravitation);

TEST(Galaxies, DriftLessThanATenthOfAPercentInAThousandSteps) {
    TestScene stand({.preset = "galaxies"});
    stand.scene.step(1000, stand.size);
    EXPECT_GT(stand.figure("energy_drift"), 0);
    EXPECT_LT(stand.figure("energy_drift"), 1e-3);
}

TEST(Galaxies, RefuseACountThatWouldFreezeTheWindow) {
    EXPECT_THAT([] { TestScene({.preset = "galaxies", .settings = settings({"count=2000000"})}); },
                is_refused_with("gravity allows"));
}

} // namespace kernelarium::test
