#pragma once

// The JSON file beside a heightmap. That of land.png is land.png.json, or else land.json.

#include "engine/formats/image/heightmap.hpp"

namespace kernelarium {

/// One that was typed by hand may give only some of this.
struct HeightmapDescription {
    Path path;
    std::optional<glm::ivec2> size;
    std::optional<double> min_height;
    std::optional<double> max_height;
    std::optional<double> spacing;
    std::optional<double> origin_x;
    std::optional<double> origin_z;

    /// Nothing if the heightmap has none. Throws InputError if it is damaged.
    static std::optional<HeightmapDescription> of(const Path& heightmap);

    /// With guesses for whatever is left out. Nothing if that is all of it.
    std::optional<Heightmap::Placement> placement(glm::ivec2 real_size) const;
};

/// The names that a new description may take, best first: never a user's own file, nor one that another heightmap
/// would read. Throws InputError if there is none.
std::vector<Path> free_description_paths(const Path& heightmap);
void write_description(const Path& path, glm::ivec2 size, const Heightmap::Placement& placement);

/// The heightmap that this file describes, if there is one.
std::optional<Path> heightmap_described_by(const Path& file);

} // namespace kernelarium
