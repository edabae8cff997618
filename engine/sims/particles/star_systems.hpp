#pragma once

#include <glm/vec4.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace kernelarium::particles {

/// The gravitational constant times the mass of all the bodies together, in m³/s².
constexpr float total_mass = 8;

/// Bodies of equal mass, at rest as a whole. velocities.w is a place along the colour gradient.
struct Bodies {
    std::vector<glm::vec4> positions;
    std::vector<glm::vec4> velocities;
};

/// `model` is plummer, disc or galaxies.
Bodies make_star_system(std::string_view model, size_t count, float softening, uint32_t seed);

} // namespace kernelarium::particles
