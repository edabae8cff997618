#pragma once

#include "engine/platform/files.hpp"

#include <glm/vec2.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace kernelarium {

/// Heights as levels from 0 to 65535, top row first.
struct Heightmap {
    static constexpr int max_side = 16385;
    static constexpr int top_level = 65535;

    /// What the levels mean, in metres. It is stored in a JSON file of the same name.
    struct Placement {
        /// About 8 km wide, with mountains to match: for a file that does not say.
        static Placement guess(glm::ivec2 size);

        double height_range = 1; ///< From level 0 to the top level.
        double spacing = 1;
        glm::dvec2 origin{0}; ///< The X and Z of the first sample.
        double base = 0;      ///< The height of level 0.

        bool operator==(const Placement&) const = default;
    };

    glm::ivec2 size{0};
    std::vector<uint16_t> levels;
    std::optional<Placement> placement;
    Path description; ///< The JSON file that it was read with, if any.

    bool operator==(const Heightmap& other) const {
        return size == other.size && levels == other.levels && placement == other.placement;
    }
};

/// A grey PNG of up to 16 bits, or a little-endian .r16, which must be square unless a JSON file gives its size.
/// Throws InputError if it is anything else, is damaged or is too large.
Heightmap read_heightmap(const Path& path);

/// A 16-bit grey PNG or an .r16, as the extension says, and the JSON file if there is a placement.
void write_heightmap(const Path& path, const Heightmap& heightmap);

} // namespace kernelarium
