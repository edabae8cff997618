#pragma once

#include "engine/sims/simulation.hpp"

namespace kernelarium {

/// In the order of the switcher and of the number keys.
const std::vector<SimulationType>& simulation_types();

/// Null if no simulation has this name.
const SimulationType* find_simulation(std::string_view name);
/// Throws InputError, with the names that exist, if none has this one.
const SimulationType& simulation_named(std::string_view name);

bool can_open(const SimulationType& type, const Path& file);
/// `preferred` if it can open the file, or else the one that can. Throws InputError if none can.
const SimulationType& simulation_for(const Path& file, const SimulationType* preferred = nullptr);

/// "kernels/life/life.cl"
std::string parameter_file(const SimulationType& type);
/// The parameters in that file, as edited, and then the sketch's.
Schema schema_of(const SimulationType& type, const SourceFile& sketch = {}, const Sources& edits = {});
Parameters default_parameters(const SimulationType& type, Tier tier);

} // namespace kernelarium
