#pragma once

#include "engine/formats/life/pattern.hpp"
#include "engine/formats/life/rule.hpp"

namespace kernelarium::life {

/// Takes a reader's runs of cells. A few bytes of text can ask for any amount of memory, so once it has spent
/// `allowed_bytes` it stops painting, and only counts tiles to learn whether they are within `max_bytes`.
class Canvas {
public:
    Canvas(size_t max_bytes, size_t allowed_bytes) : max_bytes_(max_bytes), allowed_bytes_(allowed_bytes) {}

    /// Needed before any state above 1 is added.
    void start(const Rule& rule) { cells_ = Pattern(rule.planes()); }
    void add(Point first, int64_t length, int state);
    /// Throws InputError if the cells are past the limit.
    Pattern finish(const Rule& rule);

    /// If so, finish() gives no cells, and the text must be read again with a larger allowance.
    bool is_only_counting() const { return !strips_.empty(); }

private:
    /// Tiles side by side, from `left` up to but not including `right`.
    struct Strip {
        int32_t y;
        int32_t left;
        int32_t right;
    };

    bool move_to(Point place);
    void count(Point first_tile, Point last_tile);
    void require_room(int planes);

    size_t max_bytes_;
    size_t allowed_bytes_;
    Pattern cells_;
    Point place_;
    Pattern::Tile* tile_ = nullptr;
    std::vector<Strip> strips_;
    size_t merged_strips_ = 0; ///< The first so many are in order, and do not touch.
};

} // namespace kernelarium::life
