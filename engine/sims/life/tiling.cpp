#include "engine/sims/life/tiling.hpp"

#include "engine/core/arithmetic.hpp"
#include "engine/core/error.hpp"

#include <algorithm>

namespace kernelarium::life {

namespace {

Spacing make_spacing(size_t stride, size_t rows, int planes) {
    if (stride * (rows + 1) * planes >= nowhere) {
        throw InputError("the universe's size is over the limit of 2^39 bits of cells. Choose a smaller size");
    }
    return {static_cast<uint32_t>(stride), static_cast<uint32_t>(stride * rows), planes};
}

uint16_t part_of_tile(int cells, int tile) {
    return static_cast<uint16_t>(std::min(tile_side, cells - tile * tile_side));
}

} // namespace

Tiling Tiling::of_grid(const BoundedGrid& grid, int planes) {
    const int across = divide_up(grid.width, tile_side);
    Tiling tiling{.column_rows = grid.height};
    tiling.has_seam = grid.wraps && grid.width % tile_side != 0;
    tiling.is_ring = grid.wraps && !tiling.has_seam;
    const uint32_t margin = tiling.has_seam ? 1 : 0;
    tiling.spacing = make_spacing(across + 2 * margin, grid.height, planes);

    for (int y = 0; y < divide_up(grid.height, tile_side); ++y) {
        for (int x = 0; x < across; ++x) {
            const uint32_t first = margin + x + y * tile_side * tiling.spacing.stride;
            tiling.tiles.push_back({x, y, first, part_of_tile(grid.width, x), part_of_tile(grid.height, y)});
        }
    }
    for (int x = -1; x <= across; ++x) {
        const bool is_extra = x < 0 || x == across;
        const uint32_t own = tiling.is_ring ? (x + across) % across : x + margin;
        const int width = is_extra ? 0 : part_of_tile(grid.width, x);
        if (grid.wraps) {
            tiling.columns.push_back({own + tiling.spacing.plane_size, own, own, width});
        } else {
            tiling.columns.push_back({nowhere, is_extra ? nowhere : own, nowhere, width});
        }
    }
    return tiling;
}

// Tiles that follow each other in the list act as neighbours even when they are far apart. That does no harm: each
// then faces a tile that was left out, so its cells on that side are all dead.
Tiling Tiling::of_plane(const std::vector<Point>& places, int planes) {
    Tiling tiling{.spacing = make_spacing(round_up<size_t>(std::max<size_t>(places.size(), 1), 2), tile_side, planes)};
    tiling.tiles.reserve(places.size());
    tiling.columns.resize(tiling.spacing.stride + 2, {nowhere, nowhere, nowhere, 0});
    uint32_t upper = 0;
    for (uint32_t i = 0; i < places.size(); ++i) {
        tiling.tiles.push_back(
            {static_cast<int32_t>(places[i].x), static_cast<int32_t>(places[i].y), i, tile_side, tile_side});
        Column& column = tiling.columns[i + 1] = {nowhere, i, nowhere, tile_side};
        const Point above = places[i] - Point{0, 1};
        while (places[upper] < above) {
            ++upper;
        }
        if (places[upper] == above) {
            column.above = upper + tiling.spacing.plane_size;
            tiling.columns[upper + 1].below = i;
        }
    }
    return tiling;
}

size_t Tiling::find(Point place) const {
    return std::ranges::lower_bound(tiles, place, {}, place_of) - tiles.begin();
}

void Region::add(Point first, int64_t length) {
    if (!runs_.empty() && runs_.back().first.y == first.y && first.x <= runs_.back().end) {
        runs_.back().end = std::max(runs_.back().end, first.x + length);
    } else {
        runs_.push_back({first, first.x + length});
    }
}

Region Region::joined(const Region& other) const {
    std::vector<Run> runs(runs_.size() + other.runs_.size());
    std::ranges::merge(runs_, other.runs_, runs.begin(), {}, &Run::first, &Run::first);
    Region all;
    for (const Run& run : runs) {
        all.add(run.first, run.end - run.first.x);
    }
    return all;
}

Region Region::grown() const {
    Region all;
    for (const int down : {-1, 0, 1}) {
        Region moved;
        for (const Run& run : runs_) {
            moved.add(run.first + Point{-1, down}, run.end - run.first.x + 2);
        }
        all = all.joined(moved);
    }
    return all;
}

size_t Region::size() const {
    size_t tiles = 0;
    for (const Run& run : runs_) {
        tiles += run.end - run.first.x;
    }
    return tiles;
}

std::vector<Point> Region::places() const {
    std::vector<Point> all;
    all.reserve(size());
    for (const Run& run : runs_) {
        for (Point place = run.first; place.x < run.end; ++place.x) {
            all.push_back(place);
        }
    }
    return all;
}

} // namespace kernelarium::life
