#include "engine/sims/particles/eddies.hpp"

#include <glm/glm.hpp>

#include <random>

namespace kernelarium::particles {

Eddies::Eddies(uint32_t seed, float largest_size, float speed, double seconds) : wave(), phase(), push() {
    constexpr float finest = 5;
    constexpr double turns_per_second = 0.03;
    std::minstd_rand random(seed + 1);
    std::normal_distribution<float> normal;
    const auto any_direction = [&] {
        return glm::normalize(glm::vec3{normal(random), normal(random), normal(random)});
    };

    for (int i = 0; i < count; ++i) {
        const float frequency = std::pow(finest, i / (count - 1.0f));
        const glm::vec3 travel = any_direction();
        const glm::vec3 sideways = glm::normalize(glm::cross(travel, any_direction()));
        const float start = normal(random);
        phase[i] = static_cast<float>(glm::fract(start + seconds * turns_per_second * normal(random)));
        for (int axis = 0; axis < 3; ++axis) {
            wave[axis][i] = travel[axis] * frequency / (2 * largest_size);
            push[axis][i] = sideways[axis] * speed * 0.55f / std::pow(frequency, 0.7f);
        }
    }
}

} // namespace kernelarium::particles
