#include "engine/points/state.hpp"

#include "engine/core/color.hpp"
#include "engine/core/progress.hpp"

namespace kernelarium::points {

namespace {

constexpr size_t particles_per_read = 1 << 20;

} // namespace

Mesh read_point_cloud(Device& device, const State& state) {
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
                cloud.colors.push_back(root_to_srgb(colors[i]));
            }
        }
    }
    return cloud;
}

} // namespace kernelarium::points
