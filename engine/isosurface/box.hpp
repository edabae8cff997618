#pragma once

#include <glm/common.hpp>
#include <glm/mat4x4.hpp>

#include <algorithm>

namespace kernelarium::isosurface {

struct Box {
    glm::dvec3 low;
    glm::dvec3 high;

    glm::dvec3 extent() const { return high - low; }
    double longest_side() const { return std::max({extent().x, extent().y, extent().z}); }

    /// The box around this one's corners after `transform`.
    Box through(const glm::dmat4& transform) const {
        Box around{glm::dvec3(INFINITY), glm::dvec3(-INFINITY)};
        for (int corner = 0; corner < 8; ++corner) {
            const glm::dvec3 point(
                transform * glm::dvec4(low + extent() * glm::dvec3(corner & 1, corner >> 1 & 1, corner >> 2), 1));
            around = {glm::min(around.low, point), glm::max(around.high, point)};
        }
        return around;
    }
};

} // namespace kernelarium::isosurface
