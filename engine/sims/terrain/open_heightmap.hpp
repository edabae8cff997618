#pragma once

// A heightmap as the terrain's document: see SimulationType.

#include "engine/formats/image/heightmap.hpp"
#include "engine/scene/simulation.hpp"

namespace kernelarium::terrain {

using OpenHeightmap = std::shared_ptr<const Heightmap>;

std::any open_heightmap(const Path& path, const Parameters& params);
void fit_to_heightmap(const std::any& document, Parameters& params);
std::vector<Path> files_behind_heightmap(const std::any& document);
/// Without its placement, which the scene's parameters hold.
void save_heightmap(const std::any& document, StateWriter& state);
std::any restore_heightmap(const StateReader& state);

} // namespace kernelarium::terrain
