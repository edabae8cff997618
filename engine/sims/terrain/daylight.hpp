#pragma once

#include "engine/params/parameters.hpp"
#include "kernels/terrain.hpp"

#include <glm/glm.hpp>

namespace kernelarium::terrain {

/// The most light that a texture can store.
constexpr int brightest_light = 4;

struct Daylight : terrain_cl::Daylight {
    explicit Daylight(const Parameters& params) {
        const float azimuth = glm::radians(params.real("sun_azimuth"));
        const float elevation = glm::radians(params.real("sun_elevation"));
        to_sun = {std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
                  -std::cos(azimuth) * std::cos(elevation), 0};
        // A low sun shines through more air, which scatters blue the most.
        const float air = 1 / (to_sun.y + 0.04f);
        sunlight = 3.4f * glm::exp(-air * glm::vec4(0.035f, 0.075f, 0.15f, 0));
        skylight = glm::vec4(0.36f, 0.5f, 0.78f, 0) * (0.55f + 0.45f * std::min(3 * to_sun.y, 1.0f));
    }
};

} // namespace kernelarium::terrain
