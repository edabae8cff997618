#pragma once

#include "engine/formats/life/pattern.hpp"
#include "engine/formats/life/rule.hpp"
#include "kernels/life.hpp"

#include <array>

namespace kernelarium::life {

using Block = std::array<uint32_t, 4>;
using life_cl::Column;
using life_cl::Spacing;
using life_cl::Tile;

static_assert(life_cl::TILE == tile_side);
constexpr uint32_t nowhere = life_cl::NOWHERE;

inline size_t blocks_in(const Spacing& spacing) {
    return size_t{spacing.plane_size} * spacing.planes;
}

inline Point place_of(const Tile& tile) {
    return {tile.x, tile.y};
}

/// Which tiles there are, where each lies in memory, and what lies next to what.
struct Tiling {
    /// Throws InputError if the blocks cannot be numbered in 32 bits.
    static Tiling of_grid(const BoundedGrid& grid, int planes);
    /// `places` are in reading order. No live cell may reach a tile that is left out.
    static Tiling of_plane(const std::vector<Point>& places, int planes);

    /// The number of the first tile that is at or after `place` in reading order.
    size_t find(Point place) const;

    Spacing spacing;
    std::vector<Tile> tiles; ///< In reading order.
    /// From west to east, with an extra one at each end that holds the neighbours of the first and the last.
    std::vector<Column> columns;
    int column_rows = tile_side;
    bool is_ring = false;  ///< The columns meet end to end, so a team that holds them all needs no extra ones.
    bool has_seam = false; ///< The extra columns are copies, which join_ends must make before each pass.
};

/// A set of tiles, as runs along its rows.
class Region {
public:
    /// Add them in reading order.
    void add(Point first, int64_t length = 1);

    Region joined(const Region& other) const;
    /// With all the tiles that touch these.
    Region grown() const;
    size_t size() const;
    std::vector<Point> places() const;

private:
    struct Run {
        Point first;
        int64_t end;
    };

    std::vector<Run> runs_;
};

} // namespace kernelarium::life
