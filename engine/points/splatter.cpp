#include "engine/points/splatter.hpp"

#include "engine/gpu/compute/kernel.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace kernelarium::points {

namespace {

constexpr uint32_t most_planes = 8;
constexpr uint32_t pixels_per_mark = 256;
constexpr uint32_t gpu_group = 256;
constexpr uint32_t gpu_particles_per_item = 8;

} // namespace

Splatter::Splatter(Device& device, const Parameters& params)
    : device_(device), planes_(device.is_gpu() ? 1 : std::min(device.info().compute_units, most_planes)),
      program_(build_program(device, params, "splat.cl",
                             define("PLANES", planes_) + define("GROUP", device.group_of(gpu_group)) +
                                 define("PER_ITEM", gpu_particles_per_item) +
                                 define("PIXELS_PER_MARK", pixels_per_mark))),
      splat_(program_.kernel("splat", device.is_gpu() ? gpu_group : 1)) {}

void Splatter::operator()(const State& state, const Camera& camera, float target_distance, float exposure,
                          const Buffer<SharedLightTexture::Element>& light) {
    const auto pixels = static_cast<uint32_t>(camera.size.x * camera.size.y);
    if (carries_.size() < 3 * size_t{pixels}) {
        marks_ = device_.allocate<uint32_t>(divide_up(pixels, pixels_per_mark));
        words_ = device_.allocate<uint64_t>(size_t{pixels} * planes_);
        device_.fill(words_, 0);
        carries_ = device_.allocate<uint32_t>(3 * size_t{pixels});
        device_.fill(carries_, 0);
    }
    const glm::vec3 half_size(glm::vec2(camera.size) / 2.0f, 1);
    const glm::mat4 viewport = glm::scale(glm::translate(glm::mat4(1), half_size), half_size);
    const glm::mat4 to_pixels = viewport * camera.view_projection() / target_distance;

    device_.fill(marks_, 0);
    splat_(
        Extent(device_.is_gpu() ? divide_up(state.count(), gpu_particles_per_item) : planes_).covering(state.count()),
        state.positions, state.colors, state.count(), to_pixels, camera.size, words_, carries_, marks_);
    develop_(work_items_for(device_, pixels), words_, carries_, marks_, pixels, exposure, light);
}

} // namespace kernelarium::points
