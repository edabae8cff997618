#include "engine/sims/particles/emitter.hpp"

#include "tests/sims/particles/test_behaviour.hpp"

#include <numbers>

namespace kernelarium::test {

namespace {

using glm::dvec3;
using particles::Emitter;
using particles::make_eddies;
using particles_cl::Eddies;

struct Motion {
    dvec3 position;
    dvec3 velocity;
};

double wave(double turns) {
    const double triangle = 4 * std::abs(turns - std::round(turns)) - 1;
    return triangle * (3 - triangle * triangle) / 2;
}

dvec3 curl_noise(const Eddies& eddies, dvec3 at) {
    dvec3 air(0);
    for (int i = 0; i < 16; ++i) {
        const auto lane = [i](const glm::mat4& lanes) { return double{lanes[i / 4][i % 4]}; };
        const double turns =
            lane(eddies.phase) + glm::dot(at, {lane(eddies.wave_x), lane(eddies.wave_y), lane(eddies.wave_z)});
        air += dvec3(lane(eddies.push_x), lane(eddies.push_y), lane(eddies.push_z)) * wave(turns);
    }
    return air;
}

dvec3 whirlwind(const Eddies& eddies, dvec3 at, double speed) {
    const double y = std::clamp(at.y, 0.0, 5.3);
    const auto sway = [&](double ahead) {
        return 0.45 * dvec3(wave(2 * eddies.phase[0][0] + 0.16 * y + ahead), 0,
                            wave(2 * eddies.phase[0][1] + 0.12 * y + ahead));
    };
    const dvec3 lean = sway(0.25) * dvec3(0.16, 0, 0.12) * (2 * std::numbers::pi);
    const dvec3 across = (dvec3(at.x, 0, at.z) - sway(0)) / (0.03 + 0.03 * y + 0.75 / (5.6 - y));
    const double nearness = 1 / (1 + glm::dot(across, across));
    const double rise = 0.8 * std::sqrt(nearness) * std::clamp((5.4 - at.y) / 1.5, 0.0, 1.0);
    const double suction = (0.9 + 1 / (1 + 3 * y * y)) * (1 - y / 5.6);
    return speed * (glm::cross({0, 1, 0}, across) * (1.3 * nearness + 0.3 * std::sqrt(nearness)) +
                    across * (2 * nearness - 1) * std::sqrt(nearness * (nearness + 0.1)) * suction +
                    (dvec3(0, 1, 0) + lean + across * (0.03 + 0.75 / std::pow(5.6 - y, 2))) * rise);
}

dvec3 pull(dvec3 offset, double strength) {
    return offset * strength / std::pow(glm::dot(offset, offset) + 0.25, 1.5);
}

void rebound(const Parameters& params, Motion& motion, dvec3 normal, double depth) {
    if (depth <= 0) {
        return;
    }
    const double bounce = params.precise("bounce");
    const double approach = -glm::dot(motion.velocity, normal);
    motion.position += normal * depth * (1 + bounce);
    if (approach > 0) {
        const dvec3 sliding = motion.velocity + normal * approach;
        const double speed = std::max(glm::length(sliding) - params.precise("friction") * (1 + bounce) * approach, 0.0);
        motion.velocity = glm::normalize(sliding) * speed + normal * approach * bounce;
    }
}

Motion reference_step(const Parameters& params, const Eddies& eddies, dvec3 mouse, Motion motion) {
    const dvec3 at = motion.position;
    const dvec3 air =
        dvec3(params.vector("wind")) + curl_noise(eddies, at) + whirlwind(eddies, at, params.precise("vortex"));
    const dvec3 acceleration = (air - motion.velocity) * params.precise("drag") -
                               dvec3(0, params.precise("gravity"), 0) +
                               pull(dvec3(params.vector("attractor")) - at, params.precise("attraction")) +
                               pull(mouse - at, params.precise("mouse_attraction"));
    motion.position += motion.velocity / 60.0 + acceleration / 7200.0;
    motion.velocity += acceleration / 60.0;
    const dvec3 outward = motion.position - dvec3(params.vector("ball"));
    rebound(params, motion, glm::normalize(outward), params.precise("ball_radius") - glm::length(outward));
    rebound(params, motion, {0, 1, 0}, -motion.position.y);
    return motion;
}

const std::vector<std::string> still_air{"gravity=0", "drag=0",    "has_floor=false",
                                         "strands=0", "scatter=0", "lifetime=0.1"};

std::vector<std::string> with(std::vector<std::string> assignments, const std::vector<std::string>& more) {
    assignments.insert(assignments.end(), more.begin(), more.end());
    return assignments;
}

} // namespace

using EmitterKernels = OnBothLayouts;

TEST_P(EmitterKernels, AStepWithEveryForceMatchesDoublePrecision) {
    TestBehaviour<Emitter> emitter(device(), {"count=307", "lifetime=0.15", "strands=0", "spread=180", "shape=box",
                                              "emitter_size=0.7", "drag=2", "wind=1,0,-2", "turbulence=3", "vortex=4",
                                              "attraction=9", "mouse_attraction=-5", "ball=0,1,0", "ball_radius=0.8"});
    const dvec3 mouse(1, 2, 0.5);
    emitter.behaviour.point_at(mouse);
    emitter.advance(10);
    emitter.params.set("lifetime", 30);
    const auto positions = emitter.positions();
    const auto velocities = emitter.velocities();
    emitter.advance(1);

    const auto eddies = make_eddies(5, 3, 3, 0);
    const auto moved = emitter.positions();
    const auto turned = emitter.velocities();
    int unlike = 0;
    for (size_t i = 0; i < positions.size(); ++i) {
        const Motion expected = reference_step(emitter.params, eddies, mouse, {positions[i], velocities[i]});
        unlike +=
            gap_between(moved[i], expected.position) > 1e-5 || gap_between(turned[i], expected.velocity) > 1e-3 ? 1 : 0;
    }
    EXPECT_LE(unlike, 1); // One in 1,800 is born again in this step.
}

TEST_P(EmitterKernels, ParticlesAreBornThroughoutTheirShape) {
    const std::map<std::string, std::function<float(glm::vec3)>> sizes{
        {"point", [](glm::vec3 at) { return 1 + glm::length(at); }},
        {"sphere", [](glm::vec3 at) { return glm::length(at); }},
        {"disc", [](glm::vec3 at) { return glm::length(at) + 1e3f * std::abs(at.y); }},
        {"box", [](glm::vec3 at) {
             return std::max({std::abs(at.x), std::abs(at.y), std::abs(at.z)});
         }}};
    for (const auto& [shape, size_at] : sizes) {
        TestBehaviour<Emitter> emitter(device(), with(still_air, {"count=101", "shape=" + shape, "origin=1,2,3",
                                                                  "emitter_size=2", "speed=0", "spin=0"}));
        emitter.advance(7);
        float largest = 0;
        for (const glm::vec4& position : emitter.positions()) {
            largest = std::max(largest, size_at((glm::vec3(position) - glm::vec3(1, 2, 3)) / 2.0f));
        }
        EXPECT_NEAR(largest, 0.975f, 0.026f) << shape;
    }
}

TEST_P(EmitterKernels, BirthsKeepToTheRateSpeedAndSpread) {
    TestBehaviour<Emitter> emitter(
        device(), with(still_air, {"count=601", "rate=0.5", "speed=10", "speed_variation=0.2", "spread=30"}));
    emitter.advance(7);
    const auto positions = emitter.positions();
    const auto velocities = emitter.velocities();
    int alive = 0;
    for (size_t i = 0; i < positions.size(); ++i) {
        if (positions[i].w > 0) {
            ++alive;
            EXPECT_NEAR(glm::length(glm::vec3(velocities[i])), 9, 1.001);
            EXPECT_GE(glm::normalize(glm::vec3(velocities[i])).y, std::cos(glm::radians(30.01f)));
        }
    }
    EXPECT_NEAR(alive, 601 * 0.5 * 0.875, 40); // The mean life is seven eighths of the longest.
}

TEST_P(EmitterKernels, AnImageGivesEachParticleTheColourAtItsPlace) {
    const Image image{2, 2, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {10, 20, 30, 255}}};
    TestBehaviour<Emitter> emitter(
        device(), with(still_air, {"count=67", "shape=box", "origin=0,0,0", "speed=0", "spin=0", "colors=0:#ffffff"}),
        &image);
    emitter.advance(7);
    const auto positions = emitter.positions();
    const auto colors = device().read(emitter.state.colors.as<Rgba>());
    for (size_t i = 0; i < positions.size(); ++i) {
        const Rgba expected = image.at(positions[i].x > 0 ? 1 : 0, positions[i].y > 0 ? 0 : 1);
        EXPECT_EQ(colors[i], positions[i].w > 0 ? expected : Rgba{});
    }
}

TEST_P(EmitterKernels, AShellBurstsFromOnePointAndFadesAlongTheGradient) {
    TestBehaviour<Emitter> emitter(
        device(), with(still_air, {"count=50", "bursts=1", "shape=box", "emitter_size=5", "speed=0", "spin=0",
                                   "lifetime=1", "colors=0:#ff0000 1:#0000ff", "radius=0.1", "growth=2"}));
    emitter.advance(24);
    const auto positions = emitter.positions();
    const auto colors = device().read(emitter.state.colors.as<Rgba>());
    for (size_t i = 0; i < positions.size(); ++i) {
        const float age = positions[i].w / 0.1f - 1;
        EXPECT_EQ(glm::vec3(positions[i]), glm::vec3(positions[0]));
        EXPECT_NEAR(age, 0.47f, 0.071f);
        EXPECT_NEAR(colors[i].b, 255 * std::sqrt(to_linear(glm::vec4(age)).b), 2);
    }
}

TEST_P(EmitterKernels, SittingOnAnAttractorAtTheCentreOfTheBallGivesNoNan) {
    TestBehaviour<Emitter> emitter(device(),
                                   with(still_air, {"count=3", "shape=point", "speed=0", "origin=0,3,0", "ball=0,3,0",
                                                    "ball_radius=1", "attraction=100", "vortex=30"}));
    emitter.advance(20);
    EXPECT_TRUE(emitter.is_finite());
}

TEST_P(EmitterKernels, EmbersDropBehindTheirShell) {
    TestBehaviour<Emitter> emitter(device(),
                                   with(still_air, {"count=200", "shape=point", "origin=0,0,0", "spread=0", "speed=1",
                                                    "speed_variation=0", "bursts=1", "lifetime=1", "embers=0.6"}));
    emitter.advance(54);
    const auto is_at_the_front = [](const glm::vec4& place) { return place.y > 0.87f; };
    EXPECT_NEAR(std::ranges::count_if(emitter.positions(), is_at_the_front), 80, 20);
    EXPECT_LT(std::ranges::min(emitter.positions(), {}, [](const glm::vec4& place) { return place.y; }).y, 0.15f);
}

INSTANTIATE_FOR_BOTH_LAYOUTS(EmitterKernels);

TEST(CurlNoise, HasNoDivergence) {
    const auto eddies = make_eddies(9, 2, 1, 3.5);
    for (const dvec3 at : {dvec3(0.1, 0.2, 0.3), dvec3(-4, 7, 1.5)}) {
        double divergence = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const dvec3 step = glm::dmat3(1e-6)[axis];
            divergence += (curl_noise(eddies, at + step) - curl_noise(eddies, at - step))[axis] / 2e-6;
        }
        EXPECT_NEAR(divergence, 0, 1e-4);
        EXPECT_GT(glm::length(curl_noise(eddies, at)), 0.05);
    }
}

} // namespace kernelarium::test
