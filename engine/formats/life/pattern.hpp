#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <map>
#include <vector>

namespace kernelarium::life {

/// A cell's place, or a tile's. Y grows downwards, and points sort in reading order.
struct Point {
    int64_t x = 0;
    int64_t y = 0;

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    bool operator==(const Point&) const = default;
    std::strong_ordering operator<=>(const Point& other) const { return y != other.y ? y <=> other.y : x <=> other.x; }
};

/// The places from `low` up to but not including `high`.
struct Box {
    Point low;
    Point high;

    int64_t width() const { return high.x - low.x; }
    int64_t height() const { return high.y - low.y; }
    bool empty() const { return width() <= 0 || height() <= 0; }
    bool contains(Point point) const;
    bool contains(const Box& other) const { return other.empty() || overlap(other) == other; }
    Box overlap(const Box& other) const;
    Box joined(const Box& other) const;
    Box moved(Point offset) const { return {low + offset, high + offset}; }
    bool operator==(const Box&) const = default;
};

constexpr int tile_shift = 7;
constexpr int tile_side = 1 << tile_shift;

inline Point tile_of(Point cell) {
    return {cell.x >> tile_shift, cell.y >> tile_shift};
}
inline Point corner_of(Point tile) {
    return {tile.x * tile_side, tile.y * tile_side};
}
/// The tiles that hold any of these cells.
Box tiles_of(const Box& cells);

/// Cells on the host, as square tiles of bits; a tile that is absent is empty.
/// Plane 0 marks live cells. The other planes are the binary digits of a dying cell's state, less one.
class Pattern {
public:
    /// One row of one plane of a tile. Bit 0 is the leftmost cell.
    __extension__ using Row = unsigned __int128;
    /// Each plane's rows in turn.
    using Tile = std::vector<Row>;

    /// Cells lie within this distance of the origin, so that a tile's place fits in 32 bits.
    static constexpr int64_t reach = int64_t{1} << 36;
    static constexpr size_t max_bytes = size_t{4} << 30;

    Pattern() = default;
    explicit Pattern(int planes) : planes_(planes) {}

    int planes() const { return planes_; }
    const std::map<Point, Tile>& tiles() const { return tiles_; }
    /// Adds an empty one if need be. Throws InputError past `reach` or `max_bytes`.
    Tile& tile(Point place);

    static constexpr size_t tile_bytes(int planes) { return sizeof(Row) * tile_side * planes; }
    /// These throw InputError.
    static void require_room(double tiles, int planes, size_t limit);
    static void require_within_reach(Point tile);

    int state(Point cell) const;
    void set(Point cell, int state);
    /// Gives `state` to the cells of one tile's row that `cells` marks, which must be dead.
    static void mark(Tile& tile, int row, Row cells, int state);
    void erase(const Box& box);
    /// Lays the live and dying cells of `other`, which has the same planes, over these.
    void paste(const Pattern& other, Point offset);

    Pattern moved(Point offset) const;
    Pattern cropped(const Box& box) const;
    /// With each cell taken to another place.
    Pattern rearranged(const std::function<Point(Point)>& place) const;
    /// For a rule with other planes or states. Cells in a state that it lacks are dropped.
    Pattern for_rule(int planes, int states) const;

    /// Calls `visit(first cell, length, state)` for each run of live or dying cells, in reading order.
    /// Runs end at the edges of tiles. It passes checkpoints.
    void for_each_run(const std::function<void(Point, int, int)>& visit) const;
    Box bounds() const;
    int64_t population() const;
    /// Whether the cells are the same, whatever empty tiles either has.
    bool operator==(const Pattern& other) const;

    /// `length` cells from `first`, within a row.
    static Row span(int first, int length) { return length <= 0 ? 0 : ~Row{0} >> (tile_side - length) << first; }

private:
    void paste_part(const Tile& source, Point place, Point shift);

    int planes_ = 1;
    std::map<Point, Tile> tiles_;
};

} // namespace kernelarium::life
