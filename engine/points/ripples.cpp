#include "engine/points/ripples.hpp"

#include "kernels/particles.hpp"

#include <glm/geometric.hpp>

#include <cmath>

namespace kernelarium::points {

namespace {

constexpr int fewest_texels = 8;
constexpr double period_seconds = 20; // Every wave makes whole turns in this.

using particles_cl::Map;

} // namespace

Ripples::Ripples(Device& device, const isosurface::Box& box, int texels_along_x)
    : device_(device), box_(box),
      size_(texels_along_x,
            std::max(static_cast<int>(texels_along_x * box.extent().z / box.extent().x), fewest_texels)),
      sums_(device.allocate<uint32_t>(size_.x * size_.y)) {}

void Ripples::operator()(const isosurface::Grid& grid, float iso, double seconds, const Buffer<uint32_t>& map) {
    const glm::dvec3 extent = box_.extent();
    const double step = glm::length(grid.to_world[0]);
    const Map layout{.samples = {grid.size, grid.row()},
                     .texels = size_,
                     .samples_per_texel = glm::dvec2(extent.x, extent.z) / step / glm::dvec2(size_),
                     .texel = static_cast<float>(extent.x / size_.x / extent.y),
                     .sample = static_cast<float>(step / extent.y),
                     .iso = iso,
                     .seconds = static_cast<float>(std::fmod(seconds, period_seconds))};
    const int columns = grid.size.x * grid.size.z;
    device_.reserve(depths_, columns);
    sound_depths_(columns, layout, grid.samples, depths_);
    device_.fill(sums_, 0);
    drop_photons_(sums_.size(), layout, depths_, sums_, map);
    develop_caustics_(sums_.size(), layout, sums_, map);
}

} // namespace kernelarium::points
