#include "engine/sims/life/saved_cells.hpp"

#include "engine/sims/life/start.hpp"

#include <ranges>

namespace kernelarium::life {

namespace {

constexpr int most_planes = 9;
constexpr int64_t far_past_any_run = 4 * PatternFile::max_number;

} // namespace

void save_cells(StateWriter& state, const std::string& name, Universe& universe) {
    std::vector<Point> places;
    state.add_array(name + "/rows", std::vector<Pattern::Row>());
    universe.gather(tiles_of(universe.extent()), [&](std::span<const Tile> tiles, const Buffer<Pattern::Row>& rows) {
        std::ranges::transform(tiles, std::back_inserter(places), place_of);
        state.add_buffer(name + "/rows", rows);
    });
    state.add_array(name + "/places", places);
    state.add_value(name + "/planes", universe.rule().planes());
}

void save_cells(StateWriter& state, const std::string& name, const std::shared_ptr<const Pattern>& cells) {
    state.add_later(name + "/places", [cells] {
        const auto places = std::views::keys(cells->tiles());
        return StateWriter::bytes_of(std::vector(places.begin(), places.end()));
    });
    state.add_later(name + "/rows", [cells] {
        StateWriter::Bytes bytes;
        bytes.reserve(cells->tiles().size() * Pattern::tile_bytes(cells->planes()));
        for (const auto& [place, tile] : cells->tiles()) {
            const auto rows = std::as_bytes(std::span(tile));
            bytes.insert(bytes.end(), rows.begin(), rows.end());
        }
        return bytes;
    });
    state.add_value(name + "/planes", cells->planes());
}

Pattern restore_cells(const StateReader& state, const std::string& name) {
    Pattern cells(state.value(name + "/planes", 1, most_planes));
    const auto places = state.array<Point>(name + "/places");
    const size_t rows_in_tile = size_t{tile_side} * cells.planes();
    auto rows = state.array<Pattern::Row>(name + "/rows", places.size() * rows_in_tile);
    for (const Point place : places) {
        std::ranges::copy(rows.first(rows_in_tile), cells.tile(place).begin());
        rows = rows.subspan(rows_in_tile);
    }
    return cells;
}

int64_t restore_generation(const StateReader& state, const std::string& name) {
    return state.value(name + "/generation", -far_past_any_run, far_past_any_run);
}

void save_pattern(const std::any& document, StateWriter& state) {
    const auto& file = std::any_cast<const OpenPattern&>(document);
    save_cells(state, "file", {file, &file->cells});
    state.add_array("file/rule", file->rule.name + (file->rule.grid ? file->rule.grid->suffix() : ""));
    state.add_value("file/x", file->origin.x);
    state.add_value("file/y", file->origin.y);
    state.add_value("file/generation", file->generation);
}

std::any restore_pattern(const StateReader& state) {
    const auto position = [&](const char* name) { return state.value(name, -far_past_any_run, far_past_any_run); };
    PatternFile file{Rule::parse(state.text("file/rule")),
                     restore_cells(state, "file"),
                     {position("file/x"), position("file/y")},
                     restore_generation(state, "file")};
    state.require(file.cells.planes() == file.rule.planes(), "file/planes");
    return std::make_shared<const PatternFile>(std::move(file));
}

} // namespace kernelarium::life
