// The references look at every pair, so these tests also show that the grid misses no neighbour.

#include "engine/sims/particles/collisions.hpp"
#include "engine/sims/particles/liquid.hpp"
#include "tests/sims/particles/test_behaviour.hpp"

#include <gmock/gmock.h>

#include <random>

namespace kernelarium::test {

namespace {

using glm::dvec3;
using particles::Collisions;
using particles::Liquid;
using particles::Tank;
using Vectors = std::vector<glm::vec4>;

/// Takes one substep from random places and velocities that crowd a corner of the box.
/// Returns those, in the order that the step put the particles in.
template <typename Kind>
std::pair<Vectors, Vectors> step_from_disorder(TestBehaviour<Kind>& specimen) {
    const Tank::Description& tank = specimen.behaviour.description();
    std::mt19937 random(tank.count);
    std::uniform_real_distribution<float> unit;
    const auto any = [&] { return glm::vec4{unit(random), unit(random), unit(random), 0}; };
    const glm::vec4 side =
        glm::min(tank.high - tank.low - 2 * tank.radius, 2 * tank.radius * std::cbrt(1.0f * tank.count));
    Vectors positions;
    Vectors velocities;
    for (uint32_t i = 0; i < tank.count; ++i) {
        positions.push_back(tank.low + tank.radius + any() * side);
        velocities.push_back(any() * 2.0f - 1.0f);
    }
    specimen.device.write(specimen.state.positions, positions);
    specimen.device.write(specimen.state.velocities, velocities);
    specimen.behaviour.substep(specimen.state);

    const Vectors sorted_positions = specimen.device.read(specimen.behaviour.positions());
    const Vectors sorted_velocities = specimen.device.read(specimen.behaviour.velocities());
    for (uint32_t i = 0; i < tank.count; ++i) {
        EXPECT_EQ(sorted_velocities.at(std::ranges::find(sorted_positions, positions[i]) - sorted_positions.begin()),
                  velocities[i]);
    }
    return {sorted_positions, sorted_velocities};
}

/// Checks one particle's move, including the limit on its length and the walls.
void expect_move(const Tank::Description& tank, dvec3 position, dvec3 velocity, dvec3 acceleration, double bounce,
                 double longest_move, dvec3 got_position, dvec3 got_velocity) {
    const double seconds = tank.seconds;
    velocity += (acceleration + dvec3(tank.gravity)) * seconds;
    velocity *= std::min(1.0, longest_move / (glm::length(velocity) * seconds));
    const dvec3 free = position + velocity * seconds;
    position = glm::clamp(free, dvec3(tank.low + tank.radius), dvec3(tank.high - tank.radius));
    velocity = glm::mix(velocity, -bounce * velocity, glm::notEqual(free, position));
    EXPECT_LT(gap_between(got_position, position), 1e-4);
    EXPECT_LT(gap_between(got_velocity, velocity), 5e-3);
}

struct Walls {
    double density = 0;
    dvec3 gradient{0};
};

Walls walls_at(const Tank::Description& tank, dvec3 position) {
    Walls walls;
    for (int axis = 0; axis < 3; ++axis) {
        for (const double offset : {tank.low[axis] - position[axis], tank.high[axis] - position[axis]}) {
            const double depth = std::max(1 - std::abs(offset) * tank.cells_per_metre / 0.78, 0.0);
            walls.density += 0.5 * std::pow(depth, 3);
            walls.gradient[axis] += std::copysign(1.5 / 0.78 * depth * depth, offset);
        }
    }
    return walls;
}

std::vector<double> densities(const Liquid& liquid, const Vectors& positions) {
    const Tank::Description& tank = liquid.description();
    std::vector<double> result;
    for (const glm::vec4& position : positions) {
        double weight = 0;
        for (const glm::vec4& other : positions) {
            const double q = std::min(gap_between(position, other) * tank.cells_per_metre, 1.0);
            weight += std::pow(1 - q, 3) * (1 + 3 * q);
        }
        result.push_back(weight / liquid.constants().rest_weight + walls_at(tank, position).density);
    }
    return result;
}

template <typename Kind>
void expect_inside(TestBehaviour<Kind>& specimen) {
    const Tank::Description& tank = specimen.behaviour.description();
    for (const glm::vec4& position : specimen.positions()) {
        ASSERT_TRUE(glm::all(glm::greaterThan(glm::vec3(position), glm::vec3(tank.low))) &&
                    glm::all(glm::lessThan(glm::vec3(position), glm::vec3(tank.high))));
    }
}

template <typename Kind>
void expect_parting_from_one_place(Device& device, const std::string& behaviour) {
    TestBehaviour<Kind> specimen(device, {"behaviour=" + behaviour, "count=7", "gravity=0"});
    device.fill(specimen.state.positions, specimen.behaviour.description().high / 4.0f);
    specimen.advance(1);
    EXPECT_TRUE(specimen.is_finite());
    EXPECT_GT(gap_between(specimen.positions().front(), specimen.positions().back()), 0) << behaviour;
}

} // namespace

using TankKernels = OnBothLayouts;

TEST_P(TankKernels, ContactsMatchBruteForce) {
    TestBehaviour<Collisions> pit(device(),
                                  {"behaviour=collisions", "count=211", "spring=0.5", "damping=0.7", "shear=0.4"});
    const auto [positions, velocities] = step_from_disorder(pit);
    const Tank::Description& tank = pit.behaviour.description();
    const Vectors moved = pit.positions();
    const Vectors turned = pit.velocities();
    for (size_t i = 0; i < positions.size(); ++i) {
        dvec3 change(0);
        for (size_t j = 0; j < positions.size(); ++j) {
            if (const double overlap = 2 * tank.radius - gap_between(positions[i], positions[j]);
                overlap > 0 && i != j) {
                const dvec3 normal = glm::normalize(dvec3(positions[i] - positions[j]));
                const dvec3 velocity(velocities[i] - velocities[j]);
                const dvec3 parting = normal * glm::dot(velocity, normal);
                change += 0.3 * 0.5 * overlap / tank.seconds * normal - 0.075 * 0.7 * parting -
                          0.02 * 0.4 * (velocity - parting);
            }
        }
        expect_move(tank, positions[i], velocities[i], change / double{tank.seconds}, 0.4, tank.radius, moved[i],
                    turned[i]);
    }
}

TEST_P(TankKernels, DensitiesAndFlowMatchBruteForce) {
    TestBehaviour<Liquid> water(device(), {"behaviour=liquid", "count=211", "viscosity=0.5"});
    const auto [positions, velocities] = step_from_disorder(water);
    const Tank::Description& tank = water.behaviour.description();
    const Liquid::Constants& liquid = water.behaviour.constants();
    const std::vector<double> density = densities(water.behaviour, positions);
    const auto pressure = [&](size_t i) {
        return std::max(density[i] - 1, 0.0) * liquid.sound_speed_squared * tank.cells_per_metre;
    };
    const Vectors moved = water.positions();
    const Vectors turned = water.velocities();
    for (size_t i = 0; i < positions.size(); ++i) {
        dvec3 acceleration = -2 * pressure(i) * walls_at(tank, positions[i]).gradient;
        for (size_t j = 0; j < positions.size(); ++j) {
            const double q = std::clamp(gap_between(positions[i], positions[j]) * tank.cells_per_metre, 1.0 / 3, 1.0);
            const dvec3 away = i != j ? glm::normalize(dvec3(positions[i] - positions[j])) : dvec3(0);
            const double drag = 0.5 * 0.22 / tank.seconds * glm::dot(dvec3(velocities[i] - velocities[j]), away);
            acceleration +=
                away * 12.0 * q * (1 - q) * (1 - q) * (pressure(i) + pressure(j) - drag) / double{liquid.rest_weight};
        }
        EXPECT_NEAR(turned[i].w, density[i], 1e-4);
        expect_move(tank, positions[i], velocities[i], acceleration, 0, 1.5 * tank.radius, moved[i], turned[i]);
    }
}

TEST_P(TankKernels, ParticlesAtOnePlaceMoveApart) {
    expect_parting_from_one_place<Collisions>(device(), "collisions");
    expect_parting_from_one_place<Liquid>(device(), "liquid");
}

INSTANTIATE_FOR_BOTH_LAYOUTS(TankKernels);

TEST(Liquid, SettlesWithinTwoPercentOfItsRestDensityAndNeverLeaks) {
    TestBehaviour<Liquid> water(gpu_context().device, {"behaviour=liquid"});
    for (int second = 0; second < 30; ++second) {
        water.advance(60);
        expect_inside(water);
    }
    // Particles at the surface have too few neighbours to have a density.
    const Vectors positions = water.positions();
    const Vectors velocities = water.velocities();
    const std::vector<double> density = densities(water.behaviour, positions);
    double mean_height = 0;
    double mean_speed = 0;
    for (size_t i = 0; i < positions.size(); ++i) {
        mean_height += positions[i].y / positions.size();
        mean_speed += glm::length(glm::vec3(velocities[i])) / positions.size();
    }
    double sum = 0;
    int submerged = 0;
    for (size_t i = 0; i < positions.size(); ++i) {
        const bool counts = positions[i].y < 2 * mean_height - 2 * positions[i].w;
        sum += counts ? density[i] : 0;
        submerged += counts ? 1 : 0;
    }
    EXPECT_GT(submerged, positions.size() / 2);
    EXPECT_NEAR(sum / submerged, 1, 0.02);
    EXPECT_LT(mean_speed, 0.03 * water.behaviour.constants().fastest);
}

TEST(Collisions, APileComesToRestInTheBoxWithoutSinkingIntoItself) {
    TestBehaviour<Collisions> pit(gpu_context().device, {"behaviour=collisions", "count=1009", "tilt=0"});
    pit.advance(600);
    expect_inside(pit);
    const Vectors positions = pit.positions();
    for (size_t i = 0; i < positions.size(); ++i) {
        for (size_t j = 0; j < i; ++j) {
            ASSERT_GT(gap_between(positions[i], positions[j]), 0.93 * 2 * positions[i].w);
        }
    }
    EXPECT_THAT(pit.velocities(),
                testing::Each(testing::Truly([](glm::vec3 velocity) { return glm::length(velocity) < 0.5f; })));
}

} // namespace kernelarium::test
