#include "engine/points/splatter.hpp"

#include "tests/support/test_scene.hpp"

#include <glm/gtc/packing.hpp>

#include <random>

namespace kernelarium::test {

namespace {

const Camera camera({0, 0, 4}, {0, 0, -1}, {45, 37}, 0.1f);

struct Particle {
    glm::ivec2 pixel; ///< From the top left; it may lie outside the picture.
    float distance;
    Rgba color;
    bool alive = true;
};

void expect_sums(Device& device, const std::vector<Particle>& particles, float exposure) {
    std::vector<glm::vec4> positions;
    std::vector<Rgba> colors;
    std::vector<glm::dvec3> expected(camera.size.x * camera.size.y);
    for (const auto& [pixel, distance, color, alive] : particles) {
        const Ray ray = camera.ray_through(glm::vec2(pixel) + 0.5f);
        positions.emplace_back(ray.origin + ray.direction * distance / -ray.direction.z, alive ? 0.1f : 0);
        colors.push_back(color);
        if (alive && distance > 0 && pixel == glm::clamp(pixel, {0, 0}, camera.size - 1)) {
            const glm::dvec3 root = glm::dvec3(color.r, color.g, color.b) / 255.0;
            expected[(camera.size.y - 1 - pixel.y) * camera.size.x + pixel.x] +=
                root * root * (color.a / 255.0) * std::min(16.0 / (distance * distance), 16.0) * double{exposure};
        }
    }
    const Parameters params = parameters("particles");
    const points::State state{.positions = device.upload(positions), .colors = device.upload(colors).as<uint32_t>()};
    const auto light = device.allocate<SharedLightTexture::Element>(expected.size());
    points::Splatter splatter(device, params);
    splatter(state, camera, 4, exposure, light);
    splatter(state, camera, 4, exposure, light); // Nothing may be left over from the first frame.

    const auto halves = device.read(light.as<uint64_t>());
    for (size_t i = 0; i < expected.size(); ++i) {
        const glm::dvec3 got(glm::unpackHalf4x16(halves[i]));
        ASSERT_LE(glm::distance(got, expected[i]), 0.002 * glm::length(expected[i]) + 0.004 * exposure)
            << "pixel " << i;
    }
}

} // namespace

using SplatKernels = OnBothLayouts;

TEST_P(SplatKernels, EachPixelGetsTheLightOfTheParticlesInIt) {
    std::mt19937 random(3);
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    std::vector<Particle> particles(1013);
    for (Particle& particle : particles) {
        particle = {{below(55) - 5, below(47) - 5},
                    below(100) / 10.0f - 0.95f,
                    std::bit_cast<Rgba>(static_cast<uint32_t>(random())),
                    below(10) > 0};
    }
    expect_sums(device(), particles, 0.5f);
}

TEST_P(SplatKernels, ACrowdedPixelNeverOverflows) {
    std::vector<Particle> particles(4500, {{3, 2}, 0.5f, {255, 200, 100, 255}});
    for (size_t i = 0; i < particles.size(); i += 3) {
        particles[i].pixel.x += 32; // On a GPU, these two pixels compete for one slot of local memory.
    }
    expect_sums(device(), particles, 0.01f);
}

INSTANTIATE_FOR_BOTH_LAYOUTS(SplatKernels);

} // namespace kernelarium::test
