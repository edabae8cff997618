#pragma once

// Cells in a scene file: NAME/places has each tile's x and y, and NAME/rows its rows as Pattern::Tile has them.

#include "engine/sims/life/universe.hpp"
#include "engine/state/state_reader.hpp"
#include "engine/state/state_writer.hpp"

#include <any>

namespace kernelarium::life {

void save_cells(StateWriter& state, const std::string& name, Universe& universe);
void save_cells(StateWriter& state, const std::string& name, const std::shared_ptr<const Pattern>& cells);
Pattern restore_cells(const StateReader& state, const std::string& name);
int64_t restore_generation(const StateReader& state, const std::string& name);

/// For SimulationType::save_document and restore_document.
void save_pattern(const std::any& document, StateWriter& state);
std::any restore_pattern(const StateReader& state);

} // namespace kernelarium::life
