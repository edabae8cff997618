#pragma once

#include "engine/sims/life/stepper.hpp"

namespace kernelarium::life {

/// A random fill of the cells from (0, 0) to (width, height).
struct Soup {
    int width;
    int height;
    double density;
    uint32_t seed;
};

/// Cells on the device, and the rule that they follow. A bounded grid's top left cell is (0, 0).
/// A call that throws InputError leaves the cells as they were at generation().
class Universe {
public:
    /// It starts empty. Without `rule.grid`, it is the unbounded plane.
    Universe(Device& device, const Rule& rule);

    const Rule& rule() const { return rule_; }
    /// For a rule with the same states and grid.
    void set_rule(const Rule& rule);
    void set_memory_limit(size_t bytes) { memory_limit_ = bytes; }
    /// The cells that exist.
    Box extent() const;

    int64_t generation() const { return generation_; }
    void advance(int64_t generations);

    /// Each of these replaces everything. Cancelling leaves only some of the cells.
    void start(const Pattern& cells, int64_t generation, bool can_cancel = false);
    void start(const Soup& soup);
    /// Replaces the tiles that `cells` has, empty ones included.
    void write(const Pattern& cells);
    /// The tiles in a box of tiles, apart from empty ones.
    Pattern read(const Box& tiles);
    Pattern read() { return read(tiles_of(extent())); }
    /// The same tiles a batch at a time, with their rows still on the device.
    using TakeTiles = std::function<void(std::span<const Tile>, const Buffer<Pattern::Row>&)>;
    void gather(const Box& box, const TakeTiles& take);

    int64_t population();
    /// A box around all cells: tight for a small pattern, and of whole tiles for a large one.
    Box bounds();

    /// What the view reads. `squares` and `populations` are up to date only after count().
    struct Memory {
        Buffer<Block> cells;
        Buffer<Tile> tiles;
        Buffer<uint16_t> squares;
        Buffer<uint16_t> populations;
    };
    const Memory& memory() const { return memory_; }
    const Tiling& tiling() const { return tiling_; }
    void count();

private:
    /// How much is known about the cells as they are now.
    enum class Census { stale, on_device, on_host };

    int tile_count() const { return static_cast<int>(tiling_.tiles.size()); }
    const std::vector<uint16_t>& populations();
    Region occupied_tiles();
    void adopt(Tiling tiling);
    void require_room(size_t tiles) const;
    void surround(const Region& occupied);
    void move_to(const std::vector<Point>& places);
    void start_empty(const Region& occupied, int64_t generation);
    void upload(const Pattern& cells, bool can_cancel);
    Buffer<Pattern::Row> exchange(const std::vector<Tile>& tiles, const std::vector<Pattern::Row>& rows);

    Device* device_;
    Rule rule_;
    std::unique_ptr<Stepper> stepper_;
    Program program_;
    Kernel fill_soup_;
    Kernel count_squares_;
    Kernel count_tiles_;
    Kernel move_tiles_;
    Kernel exchange_tiles_;
    Kernel join_ends_;

    Tiling tiling_;
    Memory memory_;
    Buffer<Block> spare_;
    Buffer<uint32_t> sources_;
    std::vector<uint16_t> populations_;
    Census census_ = Census::stale;
    int64_t generation_ = 0;
    int64_t safe_generations_ = 0; ///< How long no cell can reach a tile that is missing.
    size_t memory_limit_ = SIZE_MAX;
};

} // namespace kernelarium::life
