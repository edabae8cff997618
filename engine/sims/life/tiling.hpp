#pragma once

#include "engine/formats/life_pattern.hpp"
#include "engine/formats/life_rule.hpp"

#include <array>

namespace kernelarium::life {

// These four are as in kernels/life/cells.cl and strip.cl.

using Block = std::array<uint32_t, 4>;

struct Spacing {
    uint32_t stride = 0;
    uint32_t plane_size = 0;
    int planes = 1;

    size_t blocks() const { return size_t{plane_size} * planes; }
};

struct Tile {
    int32_t x;
    int32_t y;
    uint32_t first;
    uint16_t width = tile_side;
    uint16_t rows = tile_side;

    Point place() const { return {x, y}; }
};

struct Column {
    static constexpr uint32_t nowhere = UINT32_MAX;

    uint32_t above = nowhere;
    uint32_t own = nowhere;
    uint32_t below = nowhere;
    int width = 0;
};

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
