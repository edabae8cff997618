#include "engine/sims/life/universe.hpp"

#include "engine/core/error.hpp"
#include "engine/core/progress.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kernelarium::life {

namespace {

constexpr int bands_in_tile = 8;
constexpr int squares_in_tile = bands_in_tile * bands_in_tile;
constexpr int widest_margin = 4;
constexpr size_t tiles_in_transfer = 2048;

/// For kernels with a work-item for each row of each tile.
Extent tile_group(const Device& device) {
    return device.is_gpu() ? Extent(32, 4) : Extent(8, 8);
}

Region region_of(const Pattern& cells) {
    Region region;
    for (const auto& [place, tile] : cells.tiles()) {
        region.add(place);
    }
    return region;
}

/// The plane's buffers grow ahead of need, so that they are seldom replaced.
size_t with_room_to_grow(size_t size) {
    return size + size / 8;
}

} // namespace

Universe::Universe(Device& device, const Rule& rule)
    : device_(&device), rule_(rule), stepper_(std::make_unique<Stepper>(device, rule)),
      program_(device, "life/tiles.cl"), fill_soup_(program_.kernel("fill_soup", tile_group(device))),
      count_squares_(program_.kernel("count_squares", tile_group(device))),
      count_tiles_(program_.kernel("count_tiles")), move_tiles_(program_.kernel("move_tiles", tile_group(device))),
      exchange_tiles_(program_.kernel("exchange_tiles", tile_group(device))), join_ends_(program_.kernel("join_ends")) {
    if (rule.grid) { // Before the list of tiles is made, which is itself large for an absurd grid.
        device.require_room(size_t{1} * rule.grid->width * rule.grid->height / 8, rule.planes());
    }
    Tiling tiling = rule.grid ? Tiling::of_grid(*rule.grid, rule.planes()) : Tiling::of_plane({}, rule.planes());
    memory_.cells = device.allocate<Block>(blocks_in(tiling.spacing));
    spare_ = device.allocate<Block>(blocks_in(tiling.spacing));
    device.fill(memory_.cells, {});
    adopt(std::move(tiling));
}

void Universe::set_rule(const Rule& rule) {
    auto stepper = std::make_unique<Stepper>(*device_, rule);
    stepper->divide(tiling_);
    stepper_ = std::move(stepper);
    rule_ = rule;
}

Box Universe::extent() const {
    return rule_.grid ? Box{{}, {rule_.grid->width, rule_.grid->height}}
                      : Box{{-2 * Pattern::reach, -2 * Pattern::reach}, {2 * Pattern::reach, 2 * Pattern::reach}};
}

void Universe::advance(int64_t generations) {
    while (generations > 0) {
        if (rule_.grid) {
            safe_generations_ = generations;
        } else if (safe_generations_ == 0) {
            surround(occupied_tiles());
        }
        if (tiling_.has_seam) {
            join_ends_({rule_.grid->height, rule_.planes()}, memory_.cells, tiling_.spacing, rule_.grid->width,
                       rule_.grid->height);
        }
        const int done = stepper_->launch(memory_.cells, spare_, std::min(generations, safe_generations_),
                                          static_cast<int>(generation_ & 1));
        census_ = Census::stale;
        generation_ += done;
        generations -= done;
        safe_generations_ -= done;
    }
}

void Universe::adopt(Tiling tiling) {
    tiling_ = std::move(tiling);
    if (const size_t tiles = tiling_.tiles.size(); memory_.tiles.size() < tiles) {
        memory_.tiles = device_->allocate<Tile>(with_room_to_grow(tiles));
        memory_.squares = device_->allocate<uint16_t>(with_room_to_grow(tiles) * squares_in_tile);
        memory_.populations = device_->allocate<uint16_t>(with_room_to_grow(tiles));
    }
    device_->write(memory_.tiles, tiling_.tiles);
    stepper_->divide(tiling_);
    census_ = Census::stale;
}

void Universe::require_room(size_t tiles) const {
    constexpr size_t bookkeeping = 256; // Bytes for each tile, rounded up.
    const size_t one_copy = with_room_to_grow(tiles + 2) * tile_side * rule_.planes() * sizeof(Block);
    const size_t needed = 2 * one_copy + tiles * bookkeeping;
    const size_t limit = std::min({memory_limit_, device_->bytes_free() + memory_.cells.bytes() + spare_.bytes(),
                                   2 * device_->info().max_allocation_bytes});
    if (needed > limit) {
        throw InputError(
            "stopped at generation {}: the pattern's size needs {} of device memory, and the limit is {}. {}",
            generation_, describe_bytes(needed), describe_bytes(limit),
            limit == memory_limit_ ? "Raise memory_limit to go on" : "The device has no more");
    }
}

/// Makes the plane hold these tiles and a margin. Nothing moves faster than a cell in a generation, so each tile of
/// margin lasts for 128. Other tiles are dropped, once there are enough of them to be worth a move.
void Universe::surround(const Region& occupied) {
    Region region = occupied.grown();
    int margin = 1;
    for (const size_t most = region.size() + region.size() / 10; device_->is_gpu() && margin < widest_margin;
         ++margin) {
        Region wider = region.grown(); // A GPU stands idle while the host plans, so it pays to plan less often.
        if (wider.size() > most) {
            break;
        }
        region = std::move(wider);
    }
    require_room(region.size());
    const std::vector<Point> places = region.places();
    if (places.size() < tiling_.tiles.size() - tiling_.tiles.size() / 8 ||
        !std::ranges::includes(tiling_.tiles, places, {}, place_of)) {
        move_to(places);
    }
    safe_generations_ = margin * tile_side;
}

void Universe::move_to(const std::vector<Point>& places) {
    std::vector<uint32_t> sources;
    sources.reserve(places.size());
    auto old = tiling_.tiles.begin();
    for (const Point& place : places) {
        old = std::find_if(old, tiling_.tiles.end(), [&](const Tile& tile) { return place_of(tile) >= place; });
        sources.push_back(old != tiling_.tiles.end() && place_of(*old) == place ? old->first : nowhere);
    }
    if (sources_.size() < sources.size()) {
        sources_ = device_->allocate<uint32_t>(with_room_to_grow(sources.size()));
    }
    device_->write(sources_, sources);

    const Spacing old_spacing = tiling_.spacing;
    adopt(Tiling::of_plane(places, rule_.planes()));
    const auto fit_spare = [&, blocks = blocks_in(tiling_.spacing)] {
        if (spare_.size() < blocks || spare_.size() > blocks + blocks / 3) {
            spare_ = {};
            spare_ = device_->allocate<Block>(with_room_to_grow(blocks));
        }
    };
    fit_spare();
    move_tiles_({tile_count(), tile_side}, memory_.cells, old_spacing, sources_, spare_, tiling_.spacing, memory_.tiles,
                tile_count());
    std::swap(memory_.cells, spare_);
    fit_spare();
}

void Universe::start_empty(const Region& occupied, int64_t generation) {
    if (!rule_.grid) {
        surround(occupied);
    }
    device_->fill(memory_.cells, {}, 0, blocks_in(tiling_.spacing));
    census_ = Census::stale;
    generation_ = generation;
}

void Universe::start(const Pattern& cells, int64_t generation, bool can_cancel) {
    start_empty(region_of(cells), generation);
    upload(cells, can_cancel);
}

void Universe::start(const Soup& soup) {
    Region region;
    const Box tiles = tiles_of({{}, {soup.width, soup.height}});
    for (int64_t y = 0; y < tiles.height(); ++y) {
        region.add({0, y}, tiles.width());
    }
    start_empty(region, 0);
    fill_soup_({tile_count(), tile_side}, memory_.cells, tiling_.spacing, memory_.tiles, tile_count(),
               std::array{soup.width, soup.height}, static_cast<uint32_t>(std::lround(soup.density * 65536)),
               soup.seed);
}

void Universe::write(const Pattern& cells) {
    if (!rule_.grid) {
        surround(occupied_tiles().joined(region_of(cells)));
    }
    upload(cells, false);
}

/// Sends `rows` to these tiles, or with none, fetches theirs into the result.
Buffer<Pattern::Row> Universe::exchange(const std::vector<Tile>& tiles, const std::vector<Pattern::Row>& rows) {
    auto staged = device_->allocate<Pattern::Row>(tiles.size() * rule_.planes() * tile_side);
    device_->write(staged, rows);
    exchange_tiles_({tiles.size(), tile_side}, memory_.cells, tiling_.spacing, device_->upload(tiles),
                    static_cast<int>(tiles.size()), staged, int{rows.empty()});
    return staged;
}

void Universe::upload(const Pattern& cells, bool can_cancel) {
    std::vector<Tile> tiles;
    std::vector<Pattern::Row> rows;
    double sent = 0;
    for (auto entry = cells.tiles().begin(); entry != cells.tiles().end(); tiles.clear(), rows.clear()) {
        if (can_cancel) {
            checkpoint("Placing the cells", sent / static_cast<double>(cells.tiles().size()));
        }
        for (; entry != cells.tiles().end() && tiles.size() < tiles_in_transfer; ++entry, ++sent) {
            if (tiles_of(extent()).contains(entry->first)) {
                tiles.push_back(tiling_.tiles[tiling_.find(entry->first)]);
                rows.insert(rows.end(), entry->second.begin(), entry->second.end());
            }
        }
        exchange(tiles, rows);
    }
    census_ = Census::stale;
}

void Universe::gather(const Box& box, const TakeTiles& take) {
    const std::vector<uint16_t>& counts = populations();
    const size_t end = tiling_.find(box.high - Point{0, 1});
    std::vector<Tile> tiles;
    for (size_t next = tiling_.find(box.low); next < end; tiles.clear()) {
        checkpoint("Gathering the cells", static_cast<double>(next) / static_cast<double>(end));
        for (; next < end && tiles.size() < tiles_in_transfer; ++next) {
            if (counts[next] > 0 && box.contains(place_of(tiling_.tiles[next]))) {
                tiles.push_back(tiling_.tiles[next]);
            }
        }
        take(tiles, exchange(tiles, {}));
    }
}

Pattern Universe::read(const Box& box) {
    Pattern cells(rule_.planes());
    gather(box, [&](std::span<const Tile> tiles, const Buffer<Pattern::Row>& on_device) {
        const auto rows = device_->read(on_device);
        for (size_t i = 0; i < tiles.size(); ++i) {
            Pattern::Tile& tile = cells.tile(place_of(tiles[i]));
            std::copy_n(&rows[i * tile.size()], tile.size(), tile.begin());
        }
    });
    return cells;
}

void Universe::count() {
    if (census_ == Census::stale) {
        count_squares_({tile_count(), bands_in_tile}, memory_.cells, tiling_.spacing, memory_.tiles, tile_count(),
                       memory_.squares);
        count_tiles_(tile_count(), memory_.squares, tile_count(), memory_.populations);
        census_ = Census::on_device;
    }
}

const std::vector<uint16_t>& Universe::populations() {
    count();
    if (census_ != Census::on_host) {
        populations_ = device_->read(memory_.populations, 0, tile_count());
        census_ = Census::on_host;
    }
    return populations_;
}

int64_t Universe::population() {
    const std::vector<uint16_t>& counts = populations();
    return std::accumulate(counts.begin(), counts.end(), int64_t{0});
}

Region Universe::occupied_tiles() {
    const std::vector<uint16_t>& counts = populations();
    Region region;
    for (size_t i = 0; i < counts.size(); ++i) {
        if (counts[i] > 0) {
            region.add(place_of(tiling_.tiles[i]));
        }
    }
    return region;
}

Box Universe::bounds() {
    const std::vector<Point> places = occupied_tiles().places();
    if (places.size() <= tiles_in_transfer) {
        return read().bounds();
    }
    Box box;
    for (const Point& place : places) {
        box = box.joined({corner_of(place), corner_of(place + Point{1, 1})});
    }
    return box.overlap(extent());
}

} // namespace kernelarium::life
