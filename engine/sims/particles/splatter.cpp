#include "engine/sims/particles/splatter.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace kernelarium::particles {

Splatter::Splatter(Device& device, const Parameters& params)
    : device_(device), program_(build_program(device, params, "splat.cl")) {}

void Splatter::operator()(const State& state, const Camera& camera, float target_distance, float exposure,
                          const Buffer<SharedLightTexture::Element>& light) {
    const auto pixels = static_cast<uint32_t>(camera.size.x * camera.size.y);
    if (carries_.size() < 3 * size_t{pixels}) {
        words_ = device_.allocate<uint64_t>(pixels);
        device_.fill(words_, 0);
        carries_ = device_.allocate<uint32_t>(3 * size_t{pixels});
        device_.fill(carries_, 0);
    }
    const glm::vec3 half_size(glm::vec2(camera.size) / 2.0f, 1);
    const glm::mat4 viewport = glm::scale(glm::translate(glm::mat4(1), half_size), half_size);
    const glm::mat4 to_pixels = viewport * camera.view_projection() / target_distance;

    splat_(state.count(), state.positions, state.colors, state.count(), to_pixels, camera.size, words_, carries_);
    develop_(pixels, words_, carries_, pixels, exposure, light);
}

} // namespace kernelarium::particles
