#include "engine/sims/metaballs/field_viewer.hpp"

#include "engine/rendering/backdrop.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace kernelarium::metaballs {

namespace {

constexpr int table_size = 512;
constexpr int block = 8;

using metaballs_cl::Rays;

/// Takes (x, y, 0, 1), in pixels from the bottom left corner, to that pixel's direction.
glm::mat4 pixel_to_direction(const Camera& camera) {
    const glm::mat4 from_corner = glm::translate(camera.screen_to_direction(), {-1, -1, 1});
    return glm::scale(from_corner, {2.0f / glm::vec2(camera.size), 1});
}

} // namespace

FieldViewer::FieldViewer(Device& device, SampleType type)
    : device_(device), program_(device, "metaballs/direct.cl",
                                declare_sample(type) + define("TABLE_SIZE", table_size) + define("BLOCK", block) +
                                    define("MOST_SIDE", Volume::max_side)),
      table_(device.allocate<glm::vec4>(table_size)) {}

void FieldViewer::look_at(const Grid& grid, const Stage& stage, const Gradient& transfer, Interval range) {
    samples_ = grid.samples;
    layout_ = {.size = as_int3(grid.size),
               .row = static_cast<int64_t>(grid.row()),
               .slice = static_cast<int64_t>(grid.slice()),
               .lowest = static_cast<float>(range.low * grid.value_scale),
               .entries_per_value =
                   static_cast<float>((table_size - 1) / ((range.high - range.low) * grid.value_scale))};
    grid_to_studio_ = stage.placement * grid.to_world;
    device_.write(table_, transfer.linear_table(table_size));
    has_marked_blocks_ = false;
}

void FieldViewer::sample_points(glm::ivec3 lattice, const Buffer<glm::vec4>& points) {
    sample_points_(product(lattice), samples_, layout_, table_, glm::mat4(grid_to_studio_), as_int3(lattice), points);
}

void FieldViewer::march_rays(const Camera& camera, float density, const Pass& pass, const Buffer<uint32_t>& picture) {
    const glm::ivec3 blocks = (glm::ivec3(layout_.size) - 2) / block + 1;
    if (!std::exchange(has_marked_blocks_, true)) {
        device_.reserve(visible_, product(blocks));
        mark_visible_blocks_(product(blocks), samples_, layout_, table_, as_int3(blocks), visible_);
    }
    const glm::dmat4 to_grid = glm::inverse(grid_to_studio_);
    const Rays rays{.pixel_to_direction = pixel_to_direction(camera),
                    .studio_to_grid = to_grid,
                    .eye = to_grid * glm::dvec4(camera.eye, 1),
                    .lamp = as_float3(glm::normalize(glm::dmat3(to_grid) * glm::dvec3(key_lamp))),
                    .blocks = as_int3(blocks),
                    .picture = camera.size,
                    .density = density};
    march_rays_({divide_up(camera.size.x, pass.stride), divide_up(camera.size.y, pass.stride)}, samples_, layout_,
                table_, visible_, rays, pass.stride, pass.offset, pass.brush, picture);
}

} // namespace kernelarium::metaballs
