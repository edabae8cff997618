#include "engine/isosurface/ball_field.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace kernelarium::isosurface {

namespace {

constexpr int column = 8; // The samples along z that a GPU's work-item sums.
constexpr double most_samples_in_launch = 1 << 26;
constexpr double most_painting_in_launch = 1.5e8;
constexpr double most_bins_per_ball = 8;
constexpr uint32_t balls_per_spare_bin = 8;

/// The weights of s², s³ and s⁴.
glm::vec3 weights_of(Falloff falloff) {
    const std::array<glm::vec3, 4> weights{{{1, 0, 0}, {5.0f / 9, 4.0f / 9, 0}, {0, 1, 0}, {0, 0, 1}}};
    return weights.at(static_cast<size_t>(falloff));
}

} // namespace

BallField::BallField(Device& device)
    : device_(device), program_(device, "metaballs/field.cl"),
      sum_field_(program_.kernel("sum_field", device.is_gpu() ? Extent(16, 8) : Extent(1))), sort_(device),
      sum_launches_(device, most_samples_in_launch, "Summing the field"),
      paint_launches_(device, most_painting_in_launch) {}

void BallField::reshape(const FieldShape& shape) {
    const double step = shape.box.longest_side() / (shape.resolution - 3);
    const glm::dvec3 origin = shape.box.low - step;
    Grid grid{.size = glm::ivec3(glm::ceil(shape.box.extent() / step - 1e-6)) + 3,
              .to_world = glm::scale(glm::translate(glm::dmat4(1), origin), glm::dvec3(step)),
              .capped = true,
              .samples = grid_.samples};
    if (grid.size != grid_.size) {
        grid.samples = device_.allocate<float>(grid.padded_count()).as<std::byte>();
    }
    grid_ = grid;
    layout_ = {.origin = as_float3(origin),
               .falloff = as_float3(weights_of(shape.falloff) * shape.stiffness),
               .size = as_int3(grid.size),
               .row = static_cast<int>(grid.row()),
               .steps_per_metre = static_cast<float>(1 / step),
               .reach = static_cast<float>(shape.largest_radius / step)};
}

// Bins as wide as the largest radius, unless that would make far more bins than balls.
void BallField::sort_into_bins(const Buffer<glm::vec4>& balls, uint32_t count) {
    const double narrowest = std::cbrt(static_cast<double>(product(grid_.size)) / (most_bins_per_ball * (count + 1)));
    const double width = std::max<double>(layout_.reach, narrowest);
    const glm::ivec3 bins(glm::ceil(glm::dvec3(grid_.size) / width));
    layout_.bins = as_int3(bins);
    layout_.bins_per_step = static_cast<float>(1 / width);
    const uint32_t spare_bins = count / balls_per_spare_bin + 1;

    device_.reserve(keys_, count);
    device_.reserve(sorted_, count);
    bin_balls_(count, layout_, balls, count, spare_bins, keys_);
    sort_(keys_, count, product(bins) + spare_bins);
    gather_balls_(count, layout_, balls, count, sort_.order(), sorted_);
}

void BallField::sum(const Buffer<glm::vec4>& balls, size_t count) {
    sort_into_bins(balls, static_cast<uint32_t>(count));
    const size_t slabs = divide_up(grid_.size.z, column);
    sum_launches_(slabs, grid_.slice() * column, [&](size_t first_slab, size_t slab_count) {
        const auto first = static_cast<int>(first_slab * column);
        const int slices = std::min(static_cast<int>(slab_count * column), grid_.size.z - first);
        sum_field_(device_.is_gpu() ? Extent(grid_.row(), grid_.size.y, slab_count) : Extent(slices), layout_, first,
                   sorted_, sort_.starts(), grid_.samples);
    });
}

void BallField::paint(const Buffer<glm::vec4>& ball_colors, const DeviceMesh& mesh) {
    // The vertices that one ball reaches grow with the square of its reach.
    const double work = static_cast<double>(keys_.size()) * layout_.reach * layout_.reach;
    paint_launches_(mesh.size.vertices, work / std::max(mesh.size.vertices, 1U), [&](uint32_t first, uint32_t count) {
        paint_vertices_(count, layout_, sorted_, sort_.starts(), sort_.order(), ball_colors, first, first + count - 1,
                        mesh.vertices, mesh.colors);
    });
}

} // namespace kernelarium::isosurface
