#pragma once

#include <glm/vec3.hpp>

#include <string>

namespace kernelarium {

/// What a volume's or a mesh's coordinates mean.
struct FrameOfReference {
    bool operator==(const FrameOfReference&) const = default;

    std::string space;          ///< "LPS" or "RAS" for a patient's, or else empty.
    double metres_per_unit = 1; ///< Also 1 if the unit is not known.
    glm::dvec3 origin{0};       ///< Added to every position. It is 0 unless floats would be too coarse there.
};

} // namespace kernelarium
