#include "engine/formats/life/pattern.hpp"

#include "engine/core/error.hpp"
#include "engine/core/progress.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <bit>

namespace kernelarium::life {

namespace {

using Row = Pattern::Row;
using Tile = Pattern::Tile;

uint64_t left_half(Row row) {
    return static_cast<uint64_t>(row);
}

uint64_t right_half(Row row) {
    return static_cast<uint64_t>(row >> 64);
}

/// The column of the first marked cell, or the row's length.
int first_cell(Row row) {
    return left_half(row) != 0 ? std::countr_zero(left_half(row)) : 64 + std::countr_zero(right_half(row));
}

int past_last_cell(Row row) {
    return right_half(row) != 0 ? 128 - std::countl_zero(right_half(row)) : 64 - std::countl_zero(left_half(row));
}

/// The cells of a row that are live or dying.
Row occupied(const Tile& tile, size_t row) {
    Row cells = 0;
    for (; row < tile.size(); row += tile_side) {
        cells |= tile[row];
    }
    return cells;
}

int state_in(const Tile& tile, int column, size_t row) {
    int dying = 0;
    for (size_t plane = 1; plane < tile.size() / tile_side; ++plane) {
        dying |= static_cast<int>(tile[plane * tile_side + row] >> column & 1) << (plane - 1);
    }
    return dying != 0 ? dying + 1 : static_cast<int>(tile[row] >> column & 1);
}

/// The cells of a row that are in the same state as the one at `column`.
Row alike(const Tile& tile, int column, size_t row) {
    Row cells = ~Row{0};
    for (; row < tile.size(); row += tile_side) {
        cells &= (tile[row] >> column & 1) != 0 ? tile[row] : ~tile[row];
    }
    return cells;
}

void clear(Tile& tile, size_t row, Row cells) {
    for (; row < tile.size(); row += tile_side) {
        tile[row] &= ~cells;
    }
}

/// The columns of a tile's row that lie inside a box.
Row inside(const Box& box, Point place, int row) {
    const Box part = box.moved(Point{} - corner_of(place)).overlap({{0, row}, {tile_side, row + 1}});
    return part.empty() ? 0 : Pattern::span(static_cast<int>(part.low.x), static_cast<int>(part.width()));
}

} // namespace

bool Box::contains(Point point) const {
    return point.x >= low.x && point.x < high.x && point.y >= low.y && point.y < high.y;
}

Box Box::overlap(const Box& other) const {
    return {{std::max(low.x, other.low.x), std::max(low.y, other.low.y)},
            {std::min(high.x, other.high.x), std::min(high.y, other.high.y)}};
}

Box Box::joined(const Box& other) const {
    if (empty() || other.empty()) {
        return empty() ? other : *this;
    }
    return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
            {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
}

Box tiles_of(const Box& cells) {
    return cells.empty() ? Box{} : Box{tile_of(cells.low), tile_of(cells.high - Point{1, 1}) + Point{1, 1}};
}

void Pattern::require_room(double tiles, int planes, size_t limit) {
    if (tiles * static_cast<double>(tile_bytes(planes)) > static_cast<double>(limit)) {
        throw InputError("the pattern's size is over the limit of {} of cells", describe_bytes(limit));
    }
}

void Pattern::require_within_reach(Point tile) {
    if (std::max(std::abs(tile.x), std::abs(tile.y)) > reach / tile_side) {
        throw InputError("the pattern's size is over the limit: it reaches more than {} cells from its origin", reach);
    }
}

Tile& Pattern::tile(Point place) {
    auto found = tiles_.lower_bound(place);
    if (found == tiles_.end() || found->first != place) {
        require_within_reach(place);
        require_room(static_cast<double>(tiles_.size() + 1), planes_, max_bytes);
        found = tiles_.emplace_hint(found, place, Tile(planes_ * tile_side));
    }
    return found->second;
}

int Pattern::state(Point cell) const {
    const auto found = tiles_.find(tile_of(cell));
    const Point within = cell - corner_of(tile_of(cell));
    return found != tiles_.end() ? state_in(found->second, static_cast<int>(within.x), within.y) : 0;
}

void Pattern::mark(Tile& tile, int row, Row cells, int state) {
    for (unsigned planes = state > 1 ? (state - 1) << 1 : state; planes != 0; planes &= planes - 1) {
        tile[std::countr_zero(planes) * tile_side + row] |= cells;
    }
}

void Pattern::set(Point cell, int state) {
    Tile& target = tile(tile_of(cell));
    const Point within = cell - corner_of(tile_of(cell));
    clear(target, within.y, Row{1} << within.x);
    mark(target, static_cast<int>(within.y), Row{1} << within.x, state);
}

void Pattern::erase(const Box& box) {
    for (auto& [place, tile] : tiles_) {
        for (int row = 0; row < tile_side && tiles_of(box).contains(place); ++row) {
            clear(tile, row, inside(box, place, row));
        }
    }
}

void Pattern::paste(const Pattern& other, Point offset) {
    const Point shift = offset - corner_of(tile_of(offset));
    for (const auto& [place, source] : other.tiles_) {
        for (const Point quarter : {Point{0, 0}, Point{1, 0}, Point{0, 1}, Point{1, 1}}) {
            paste_part(source, place + tile_of(offset) + quarter, shift - corner_of(quarter));
        }
    }
}

/// Lays what overlaps the tile at `place` of one that is `shift` cells from it. That tile is made only if cells reach
/// it.
void Pattern::paste_part(const Tile& source, Point place, Point shift) {
    const Box overlap = Box{{}, {tile_side, tile_side}}.overlap({shift, shift + Point{tile_side, tile_side}});
    const auto slid = [&](Row cells) { return shift.x >= 0 ? cells << shift.x : cells >> -shift.x; };
    Tile* target = nullptr;
    for (int64_t row = overlap.low.y; row < overlap.high.y && !overlap.empty(); ++row) {
        const Row covered = slid(occupied(source, row - shift.y));
        if (covered == 0) {
            continue;
        }
        target = target != nullptr ? target : &tile(place);
        for (size_t plane = 0; plane < source.size(); plane += tile_side) {
            Row& cells = (*target)[plane + row];
            cells = (cells & ~covered) | slid(source[plane + row - shift.y]);
        }
    }
}

Pattern Pattern::moved(Point offset) const {
    Pattern result(planes_);
    result.paste(*this, offset);
    return result;
}

Pattern Pattern::cropped(const Box& box) const {
    Pattern result(planes_);
    for (const auto& [place, tile] : tiles_) {
        if (tiles_of(box).contains(place)) {
            Tile& kept = result.tile(place) = tile;
            for (int row = 0; row < tile_side; ++row) {
                clear(kept, row, ~inside(box, place, row));
            }
        }
    }
    return result;
}

Pattern Pattern::rearranged(const std::function<Point(Point)>& place) const {
    Pattern result(planes_);
    for_each_run([&](Point first, int length, int state) {
        for (int x = 0; x < length; ++x) {
            result.set(place(first + Point{x, 0}), state);
        }
    });
    return result;
}

Pattern Pattern::for_rule(int planes, int states) const {
    Pattern result(planes);
    for (const auto& [place, tile] : tiles_) {
        Tile& target = result.tile(place);
        for (int row = 0; row < tile_side; ++row) {
            for (Row left = occupied(tile, row); left != 0;) {
                const int state = state_in(tile, first_cell(left), row);
                const Row cells = alike(tile, first_cell(left), row);
                mark(target, row, cells, state < states ? state : 0);
                left &= ~cells;
            }
        }
    }
    return result;
}

void Pattern::for_each_run(const std::function<void(Point, int, int)>& visit) const {
    ptrdiff_t visited = 0;
    for (auto first = tiles_.begin(); first != tiles_.end();) {
        checkpoint("Going through the cells", static_cast<double>(visited) / static_cast<double>(tiles_.size()));
        const auto last = tiles_.lower_bound({INT64_MIN, first->first.y + 1});
        for (int row = 0; row < tile_side; ++row) {
            for (auto entry = first; entry != last; ++entry) {
                const auto& [place, tile] = *entry;
                for (Row left = occupied(tile, row); left != 0;) {
                    const int start = first_cell(left);
                    const int end = first_cell(~alike(tile, start, row) & ~Row{0} << start);
                    visit(corner_of(place) + Point{start, row}, end - start, state_in(tile, start, row));
                    left &= ~span(0, end);
                }
            }
        }
        visited += std::distance(first, last);
        first = last;
    }
}

Box Pattern::bounds() const {
    Box all;
    for (const auto& [place, tile] : tiles_) {
        Box rows{{0, tile_side}, {0, 0}};
        Row columns = 0;
        for (int row = 0; row < tile_side; ++row) {
            if (const Row cells = occupied(tile, row); cells != 0) {
                columns |= cells;
                rows = {{0, std::min<int64_t>(rows.low.y, row)}, {0, row + 1}};
            }
        }
        if (columns != 0) {
            const Box box{{first_cell(columns), rows.low.y}, {past_last_cell(columns), rows.high.y}};
            all = all.joined(box.moved(corner_of(place)));
        }
    }
    return all;
}

int64_t Pattern::population() const {
    int64_t total = 0;
    for (const auto& [place, tile] : tiles_) {
        for (int row = 0; row < tile_side; ++row) {
            total += std::popcount(left_half(occupied(tile, row))) + std::popcount(right_half(occupied(tile, row)));
        }
    }
    return total;
}

bool Pattern::operator==(const Pattern& other) const {
    const auto is_within = [](const Pattern& some, const Pattern& all) {
        const Tile empty(some.planes_ * tile_side);
        return std::ranges::all_of(some.tiles_, [&](const auto& entry) {
            const auto found = all.tiles_.find(entry.first);
            return entry.second == (found != all.tiles_.end() ? found->second : empty);
        });
    };
    return is_within(*this, other) && is_within(other, *this);
}

} // namespace kernelarium::life
