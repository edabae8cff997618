#include "engine/isosurface/second_hits.hpp"

#include "kernels/metaballs.hpp"

namespace kernelarium::isosurface {

namespace {

constexpr double steps_per_launch = 2e9; // Short enough for a desktop's watchdog.

using metaballs_cl::Sight;

} // namespace

SecondHits::SecondHits(Device& device, SampleType type, Tier tier)
    : device_(device), blurs_(by_tier(tier, 2, 2, 4, 4)),
      program_(device, "metaballs/second_hits.cl", declare_sample(type)) {}

void SecondHits::find(const Grid& grid, double iso, const DeviceMesh& mesh, glm::vec3 eye, float index_of_refraction,
                      const Buffer<Vertex>& hits) {
    constexpr float just_under = 0.999999f; // Blending reads the next sample too.
    const int rim = grid.capped ? 1 : 0;
    const Sight sight{.to_world = grid.to_world,
                      .to_grid = glm::inverse(grid.to_world),
                      .eye = as_float3(eye),
                      .low = glm::vec4(static_cast<float>(rim)),
                      .high = as_float3(grid.size - 1 - rim) * just_under,
                      .row = static_cast<int64_t>(grid.row()),
                      .slice = static_cast<int64_t>(grid.slice()),
                      .iso = static_cast<float>(iso * grid.value_scale),
                      .index = index_of_refraction};
    const auto batch = static_cast<uint32_t>(steps_per_launch / grid.box().longest_side());
    for (uint32_t first = 0; first < mesh.size.vertices; first += batch) {
        const uint32_t count = std::min(batch, mesh.size.vertices - first);
        find_second_hits_(count, grid.samples, sight, first, first + count, mesh.vertices, hits);
    }
}

void SecondHits::shade(const DeviceMesh& mesh, const Buffer<Vertex>& hits, glm::vec3 up, bool has_colors,
                       const Buffer<Rgba>& colors) {
    if (sums_.size() < mesh.vertices.size()) {
        sums_ = device_.allocate<uint64_t>(mesh.vertices.size());
        device_.fill(sums_, 0);
    }
    shade_hits_(mesh.size.vertices, mesh.vertices, hits, mesh.size.vertices, as_float3(up), has_colors ? 1 : 0, colors);
    for (int blur = 0; blur < blurs_; ++blur) {
        sum_around_vertices_(mesh.size.triangles, mesh.triangles, mesh.size.triangles, colors, sums_);
        take_means_(mesh.size.vertices, sums_, mesh.size.vertices, colors);
    }
}

} // namespace kernelarium::isosurface
