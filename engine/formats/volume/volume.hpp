#pragma once

#include "engine/formats/mesh/frame_of_reference.hpp"
#include "engine/platform/files.hpp"

#include <glm/mat4x4.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace kernelarium {

enum class SampleType { uint8, int8, uint16, int16, uint32, int32, float32, float64 };

/// Calls `function` with a zero of the C++ type that `type` stands for.
template <typename Function>
auto with_sample_type(SampleType type, const Function& function) {
    // clang-format off
    switch (type) {
    case SampleType::uint8:   return function(uint8_t{0});
    case SampleType::int8:    return function(int8_t{0});
    case SampleType::uint16:  return function(uint16_t{0});
    case SampleType::int16:   return function(int16_t{0});
    case SampleType::uint32:  return function(uint32_t{0});
    case SampleType::int32:   return function(int32_t{0});
    case SampleType::float32: return function(0.0f);
    default:                  return function(0.0);
    }
    // clang-format on
}

inline size_t bytes_of(SampleType type) {
    return with_sample_type(type, [](auto zero) { return sizeof(zero); });
}

/// One number at each point of a regular grid, such as a CT scan.
struct Volume {
    static constexpr int64_t max_side = 16384;
    static constexpr size_t max_bytes = size_t{16} << 30;

    size_t count() const { return static_cast<size_t>(size.x) * size.y * size.z; }

    /// Calls `function` with the samples as a span of their own type.
    template <typename Function>
    auto visit(const Function& function) const {
        return with_sample_type(type, [&]<typename Sample>(Sample) {
            return function(std::span(reinterpret_cast<const Sample*>(samples.data()), count()));
        });
    }

    glm::ivec3 size{0};
    SampleType type = SampleType::uint8; ///< Never float64: those are read as float32.
    glm::dmat4 to_world{1};              ///< From a sample's three indices to its place, from the frame's origin.
    std::vector<std::byte> samples;      ///< x fastest, in this machine's byte order.
    FrameOfReference frame;
    bool has_spacing = true; ///< If not, its header leaves that out, and the samples are taken to be 1 apart.
    Path data_file;
};

/// What a header says about its samples, or a user about a raw file's.
struct VolumeLayout {
    bool operator==(const VolumeLayout&) const = default;

    glm::i64vec3 size{0};
    SampleType type = SampleType::uint8;
    bool big_endian = false;
    glm::dmat4 to_world{1};
    FrameOfReference frame;
    bool has_spacing = true;
};

/// These three throw InputError, with the cause, for a file that is damaged, short or of a kind that they do not read.
/// NRRD with an attached or a detached header, raw or gzip.
Volume read_nrrd(const Path& path);
/// MetaImage: .mha or .mhd, compressed or not.
Volume read_metaimage(const Path& path);
/// A file that holds exactly these samples and nothing else.
Volume read_raw_volume(const Path& path, const VolumeLayout& layout);

} // namespace kernelarium
