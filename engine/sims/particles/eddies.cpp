#include "engine/sims/particles/emitter.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <array>
#include <random>

namespace kernelarium::particles {

particles_cl::Eddies make_eddies(uint32_t seed, float largest_size, float speed, double seconds) {
    constexpr int count = 16;
    constexpr float finest = 5;
    constexpr double turns_per_second = 0.03;
    std::minstd_rand random(seed + 1);
    std::normal_distribution<float> normal;
    const auto any_direction = [&] {
        return glm::normalize(glm::vec3{normal(random), normal(random), normal(random)});
    };

    particles_cl::Eddies eddies;
    const std::array wave{&eddies.wave_x, &eddies.wave_y, &eddies.wave_z};
    const std::array push{&eddies.push_x, &eddies.push_y, &eddies.push_z};
    for (int i = 0; i < count; ++i) {
        const float frequency = std::pow(finest, i / (count - 1.0f));
        const glm::vec3 travel = any_direction();
        const glm::vec3 sideways = glm::normalize(glm::cross(travel, any_direction()));
        const float start = normal(random);
        glm::value_ptr(eddies.phase)[i] =
            static_cast<float>(glm::fract(start + seconds * turns_per_second * normal(random)));
        for (int axis = 0; axis < 3; ++axis) {
            glm::value_ptr(*wave[axis])[i] = travel[axis] * frequency / (2 * largest_size);
            glm::value_ptr(*push[axis])[i] = sideways[axis] * speed * 0.55f / std::pow(frequency, 0.7f);
        }
    }
    return eddies;
}

} // namespace kernelarium::particles
