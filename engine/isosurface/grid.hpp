#pragma once

#include "engine/core/arithmetic.hpp"
#include "engine/formats/volume/volume.hpp"
#include "engine/gpu/compute/kernel.hpp"
#include "engine/isosurface/box.hpp"
#include "kernels/metaballs.hpp"

namespace kernelarium::isosurface {

/// A field's samples on the device, x fastest. Each row is padded to whole words of 32 samples.
struct Grid {
    static constexpr int word = metaballs_cl::WORD;

    /// Every `step`th sample of a volume. If `capped`, a rim that repeats the outermost ones goes around them.
    static Grid upload(Device& device, const Volume& volume, bool capped, int step = 1);

    size_t row() const { return round_up(size.x, word); }
    size_t slice() const { return row() * size.y; }
    size_t padded_count() const { return slice() * size.z; }
    /// In grid steps.
    Box box() const { return {glm::dvec3(0), size - 1}; }

    glm::ivec3 size{0};
    SampleType type = SampleType::float32;
    glm::dmat4 to_world{1};
    bool capped = false; ///< The outermost samples count as outside, whatever they hold, so a surface is closed.
    Buffer<std::byte> samples;
    /// Samples are the field's values times this: a power of two that keeps their differences within a float's range.
    double value_scale = 1;
};

/// OpenCL C that declares `Sample` and `Sample8`.
std::string declare_sample(SampleType type);

/// A vector as a kernel's float3 or int3, which takes the room of four numbers.
inline glm::vec4 as_float3(const glm::vec3& vector) {
    return {vector, 0};
}

inline glm::ivec4 as_int3(const glm::ivec3& vector) {
    return {vector, 0};
}

inline size_t product(const glm::ivec3& sizes) {
    return static_cast<size_t>(sizes.x) * sizes.y * sizes.z;
}

} // namespace kernelarium::isosurface
