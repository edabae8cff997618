#include "engine/sims/particles/point_cloud.hpp"

#include "engine/core/progress.hpp"

#include <glm/gtc/color_space.hpp>

namespace kernelarium::particles {

namespace {

constexpr size_t particles_per_read = 1 << 20;

/// Particles store the square root of their light, and files hold sRGB.
std::array<uint8_t, 256> srgb_of_stored() {
    std::array<uint8_t, 256> table{};
    for (size_t stored = 0; stored < table.size(); ++stored) {
        const glm::vec3 light(std::pow(stored / 255.0f, 2.0f));
        table[stored] = static_cast<uint8_t>(std::lround(255 * glm::convertLinearToSRGB(light).r));
    }
    return table;
}

} // namespace

Mesh read_point_cloud(Device& device, const State& state) {
    const auto srgb = srgb_of_stored();
    Mesh cloud;
    cloud.positions.reserve(state.count());
    cloud.colors.reserve(state.count());
    for (size_t first = 0; first < state.count(); first += particles_per_read) {
        checkpoint("Reading the particles", static_cast<double>(first) / state.count());
        const size_t count = std::min(particles_per_read, state.count() - first);
        const auto positions = device.read(state.positions, first, count);
        const auto colors = device.read(state.colors.as<Rgba>(), first, count);
        for (size_t i = 0; i < count; ++i) {
            if (positions[i].w > 0) {
                cloud.positions.emplace_back(positions[i]);
                cloud.colors.push_back({srgb[colors[i].r], srgb[colors[i].g], srgb[colors[i].b], colors[i].a});
            }
        }
    }
    return cloud;
}

} // namespace kernelarium::particles
