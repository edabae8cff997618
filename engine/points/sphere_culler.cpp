#include "engine/points/sphere_culler.hpp"

#include "engine/gpu/compute/kernel.hpp"
#include "kernels/particles.hpp"

namespace kernelarium::points {

namespace {

constexpr float cells_per_radius = 2.5f;

using particles_cl::Sight;

} // namespace

uint32_t SphereCuller::operator()(const Buffer<glm::vec4>& spheres, const Camera& camera, float usual_pixels,
                                  const Buffer<uint32_t>& list) {
    const float cell = std::clamp(usual_pixels / cells_per_radius, 1.0f, 1e4f);
    const Sight sight{.to_cells = camera.to_cells(cell),
                      .size = glm::ceil(glm::vec2(camera.size) / cell),
                      .focal_cells = camera.focal_pixels() / cell};
    const size_t cells = static_cast<size_t>(sight.size.x) * sight.size.y;
    const auto count = static_cast<uint32_t>(spheres.size());
    device_.reserve(distances_, cells);
    device_.reserve(starts_, count + 1);

    device_.fill(distances_, INFINITY, 0, cells);
    device_.fill(starts_, 0, count, 1);
    cover_cells_(work_items_for(device_, count), sight, spheres, count, distances_);
    find_seen_(work_items_for(device_, count), sight, spheres, count, distances_, starts_);
    scan_(starts_, count + 1);
    list_seen_(work_items_for(device_, count), starts_, count, list);
    return device_.read(scan_.total(), 0, 1).front();
}

} // namespace kernelarium::points
