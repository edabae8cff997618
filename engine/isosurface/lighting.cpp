#include "engine/isosurface/lighting.hpp"

#include "engine/rendering/backdrop.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace kernelarium::isosurface {

namespace {

constexpr int border = 2;           // Empty cells around the cloud: one for the blur to spread into, and one beyond.
constexpr float range_in_sides = 2; // How far a shadow reaches, in sides of the grid.

/// The part of the floor that a box shades from above or from the lamp.
Box shaded_floor(const Box& box, double floor_height) {
    const glm::dvec3 slant = glm::dvec3(key_lamp / key_lamp.y) * (box.high.y - floor_height);
    return {glm::min(box.low, box.low - slant), glm::max(box.high, box.high - slant)};
}

} // namespace

Lighting::Lighting(Device& device, Tier tier)
    : device_(device), cells_a_side_(by_tier(tier, 28, 40, 56, 56)),
      program_(device, "metaballs/lighting.cl", define("BORDER", border)) {}

void Lighting::measure(const Grid& grid, const Buffer<uint32_t>& inside, const Stage& stage) {
    const glm::dvec3 steps(glm::length(grid.to_world[0]), glm::length(grid.to_world[1]), glm::length(grid.to_world[2]));
    const double wanted = Box{glm::dvec3(0), steps * glm::dvec3(grid.size)}.longest_side() / cells_a_side_;
    glm::ivec3 span(glm::clamp(glm::round(wanted / steps), glm::dvec3(1), glm::dvec3(grid.size)));
    span.x = std::min(span.x, Grid::word);
    cells_ = (grid.size + span - 1) / span + 2 * border;
    cell_size_ = std::max(wanted, Box{glm::dvec3(0), steps * glm::dvec3(span)}.longest_side());
    studio_cell_size_ = cell_size_ * glm::length(stage.placement[0]);

    // The middle of a cell's samples is a whole number of cells.
    glm::dmat4 cells_to_grid = glm::translate(glm::dmat4(1), glm::dvec3(-0.5));
    cells_to_grid = glm::translate(glm::scale(cells_to_grid, glm::dvec3(span)), glm::dvec3(0.5 - border));
    world_to_cells_ = glm::inverse(grid.to_world * cells_to_grid);
    studio_to_cells_ = world_to_cells_ * glm::inverse(stage.placement);
    const Box cloud = Box{glm::dvec3(0), cells_ - 1}.through(glm::inverse(studio_to_cells_));
    const Box shaded = shaded_floor(cloud, stage.floor_height);
    shadow_to_studio_ = glm::translate(glm::dmat4(1), {shaded.low.x, stage.floor_height, shaded.low.z});
    shadow_to_studio_ = glm::scale(shadow_to_studio_, shaded.extent());

    const size_t count = product(cells_);
    device_.reserve(shares_, count);
    device_.reserve(cloud_, count);
    measure_cells_(count, inside, as_int3(grid.size), as_int3(span), as_int3(cells_), shares_);
    blur_cells_(count, shares_, as_int3(cells_), cloud_);
}

glm::vec4 Lighting::step_towards(const glm::dvec3& direction) const {
    constexpr double never_zero = 1e-9; // The kernel divides by each part.
    return as_float3(glm::dmat3(studio_to_cells_) * direction * studio_cell_size_ + never_zero);
}

void Lighting::light_vertices(const DeviceMesh& mesh, const Buffer<Rgba>& light) {
    light_vertices_(mesh.size.vertices, cloud_, as_int3(cells_), glm::mat4(world_to_cells_),
                    static_cast<float>(cell_size_), step_towards(key_lamp), range_in_sides * cells_a_side_,
                    mesh.vertices, mesh.size.vertices, light);
}

void Lighting::light_balls(const Buffer<glm::vec4>& balls, const Buffer<uint32_t>& chosen, uint32_t count,
                           const Buffer<Rgba>& light) {
    light_balls_(count, cloud_, as_int3(cells_), glm::mat4(world_to_cells_), step_towards(key_lamp),
                 range_in_sides * cells_a_side_, balls, chosen, count, light);
}

glm::vec4 Lighting::shadow_frame() const {
    return {shadow_to_studio_[3].x, shadow_to_studio_[3].z, 1 / shadow_to_studio_[0].x, 1 / shadow_to_studio_[2].z};
}

void Lighting::light_floor(const Buffer<uint32_t>& shadow) {
    const int side = floor_side();
    const glm::dmat4 texel_to_studio =
        glm::translate(glm::scale(shadow_to_studio_, glm::dvec3(1.0 / side)), {0.5, 0, 0.5});
    light_floor_(side * side, cloud_, as_int3(cells_), glm::mat4(studio_to_cells_ * texel_to_studio),
                 step_towards(key_lamp), step_towards({0, 1, 0}), range_in_sides * cells_a_side_, side, shadow);
}

} // namespace kernelarium::isosurface
