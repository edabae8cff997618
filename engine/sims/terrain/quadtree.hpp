#pragma once

#include <glm/glm.hpp>

#include <array>
#include <vector>

namespace kernelarium::terrain {

/// A square of the world. Each level's are twice as wide as those of the level below.
struct Chunk {
    double width() const { return std::ldexp(1.0, level); }
    glm::dvec2 corner() const { return glm::dvec2(x, z) * width(); }
    Chunk parent() const { return {level + 1, x >> 1, z >> 1}; }
    Chunk child(int quarter) const { return {level - 1, 2 * x + quarter % 2, 2 * z + quarter / 2}; }

    bool operator==(const Chunk&) const = default;

    int level = 0;
    int64_t x = 0;
    int64_t z = 0;
};

/// What a camera at `eye` can see. Its matrix takes positions from the eye.
class Frustum {
public:
    Frustum(const glm::dvec3& eye, const glm::mat4& view_projection);

    /// False only if none of the chunk can be seen between these two heights.
    bool touches(const Chunk& chunk, glm::vec2 heights) const;

private:
    glm::dvec3 eye_;
    std::array<glm::vec3, 4> inward_normals_;
};

/// A chunk with the quarters that it draws itself, as bits. Finer chunks cover the others, or they are out of sight.
struct Piece {
    Chunk chunk;
    unsigned quarters = 0;
};

/// Chooses chunks by distance, after Filip Strugar's continuous distance-dependent level of detail.
/// Distance is measured over the map, with one altitude for the whole frame in place of each point's height.
/// So however tall the land is, neighbours differ by one level at most and agree on how far they have morphed.
struct Quadtree {
    static constexpr double least_detail = 2.5;

    /// Parents come before their children, and near chunks before far ones.
    std::vector<Piece> select(const Frustum& frustum) const;
    /// The distances, in its own widths, at which a chunk starts and finishes turning into its parent.
    glm::vec2 morph_range() const;
    int top_level() const;

    glm::dvec2 eye{0};
    double altitude = 0;
    double detail = least_detail; ///< A chunk is used out to this many of its widths.
    double view_distance = 0;
    int finest_level = 0;
    glm::vec2 heights{0}; ///< The lowest and highest that the ground can be.
};

} // namespace kernelarium::terrain
