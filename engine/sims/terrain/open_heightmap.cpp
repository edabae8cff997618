#include "engine/sims/terrain/open_heightmap.hpp"

namespace kernelarium::terrain {

std::any open_heightmap(const Path& path, const Parameters& /*params*/) {
    return std::make_shared<const Heightmap>(read_heightmap(path));
}

void fit_to_heightmap(const std::any& document, Parameters& params) {
    const auto& heightmap = std::any_cast<const OpenHeightmap&>(document);
    const auto placement = heightmap->placement.value_or(Heightmap::Placement::guess(heightmap->size));
    params.set("vertical_scale", placement.height_range);
    params.set("base_height", placement.base);
    params.set("export_size", heightmap->size.x);
    params.set("export_spacing", placement.spacing);
    params.set("origin_x", placement.origin.x);
    params.set("origin_z", placement.origin.y);
    const double width = placement.spacing * std::max(heightmap->size.x, heightmap->size.y);
    params.set("view_distance",
               params.within_limits("view_distance", std::max(params.precise("view_distance"), 3 * width)));
    if (!heightmap->placement) { // A low sea hides little of the file.
        params.set("water_level", 0.012);
        params.set("sand_line", 0.015);
    }
}

std::vector<Path> files_behind_heightmap(const std::any& document) {
    return {std::any_cast<const OpenHeightmap&>(document)->description};
}

void save_heightmap(const std::any& document, StateWriter& state) {
    const auto& heightmap = std::any_cast<const OpenHeightmap&>(document);
    state.add_value("file/width", heightmap->size.x);
    state.add_value("file/height", heightmap->size.y);
    state.add_later("file/levels", [heightmap] { return StateWriter::bytes_of(heightmap->levels); });
}

std::any restore_heightmap(const StateReader& state) {
    const auto side = [&](const char* name) { return state.value(name, 2, Heightmap::max_side); };
    const glm::ivec2 size(side("file/width"), side("file/height"));
    const auto levels = state.array<uint16_t>("file/levels", static_cast<size_t>(size.x) * size.y);
    return std::make_shared<const Heightmap>(Heightmap{size, {levels.begin(), levels.end()}});
}

} // namespace kernelarium::terrain
