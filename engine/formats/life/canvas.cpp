#include "engine/formats/life/canvas.hpp"

#include "engine/core/progress.hpp"

#include <algorithm>
#include <utility>

namespace kernelarium::life {

namespace {

constexpr size_t tiles_between_checkpoints = 1 << 14;

} // namespace

void Canvas::add(Point first, int64_t length, int state) {
    while (length > 0) {
        if ((tile_ == nullptr || place_ != tile_of(first)) && !move_to(tile_of(first))) {
            count(tile_of(first), tile_of(first + Point{length - 1, 0}));
            return;
        }
        const Point within = first - corner_of(place_);
        const auto painted = static_cast<int>(std::min(length, tile_side - within.x));
        Pattern::mark(*tile_, static_cast<int>(within.y), Pattern::span(static_cast<int>(within.x), painted), state);
        first.x += painted;
        length -= painted;
    }
}

Pattern Canvas::finish(const Rule& rule) {
    require_room(rule.planes());
    return cells_.planes() == rule.planes() ? std::move(cells_) : cells_.for_rule(rule.planes(), rule.states);
}

bool Canvas::move_to(Point place) {
    const size_t tiles = cells_.tiles().size();
    if (tiles * Pattern::tile_bytes(cells_.planes()) > allowed_bytes_) {
        strips_.reserve(2 * max_bytes_ / Pattern::tile_bytes(1)); // Growing would need twice the memory.
        const Pattern painted = std::exchange(cells_, Pattern(cells_.planes()));
        for (const auto& entry : painted.tiles()) {
            count(entry.first, entry.first);
        }
    }
    place_ = place;
    tile_ = is_only_counting() ? nullptr : &cells_.tile(place);
    if (cells_.tiles().size() > tiles && (tiles + 1) % tiles_between_checkpoints == 0) {
        checkpoint("Laying out the pattern");
    }
    return tile_ != nullptr;
}

void Canvas::count(Point first_tile, Point last_tile) {
    Pattern::require_within_reach(first_tile);
    Pattern::require_within_reach(last_tile);
    strips_.push_back({static_cast<int32_t>(first_tile.y), static_cast<int32_t>(first_tile.x),
                       static_cast<int32_t>(last_tile.x + 1)});
    if (strips_.size() > merged_strips_ + merged_strips_ / 2) {
        require_room(cells_.planes());
    }
}

void Canvas::require_room(int planes) {
    const auto reading_order = [](const Strip& strip) { return Point{strip.left, strip.y}; };
    const auto unmerged = strips_.begin() + static_cast<ptrdiff_t>(merged_strips_);
    std::ranges::sort(unmerged, strips_.end(), {}, reading_order);
    std::ranges::inplace_merge(strips_, unmerged, {}, reading_order);
    merged_strips_ = 0;
    for (const Strip strip : strips_) {
        Strip* const last = merged_strips_ > 0 ? &strips_[merged_strips_ - 1] : nullptr;
        if (last != nullptr && last->y == strip.y && last->right >= strip.left) {
            last->right = std::max(last->right, strip.right);
        } else {
            strips_[merged_strips_++] = strip;
        }
    }
    strips_.resize(merged_strips_);

    auto tiles = static_cast<double>(cells_.tiles().size());
    for (const Strip strip : strips_) {
        tiles += strip.right - strip.left;
    }
    Pattern::require_room(tiles, planes, max_bytes_);
}

} // namespace kernelarium::life
