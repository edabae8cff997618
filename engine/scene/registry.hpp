#pragma once

#include "engine/scene/simulation.hpp"

namespace kernelarium {

/// Call this once, at the start, with those of engine/sims/all.hpp.
void register_simulations(std::vector<SimulationType> types);
/// In the order of the switcher and of the number keys.
const std::vector<SimulationType>& simulation_types();

/// Null if no simulation has this name.
const SimulationType* find_simulation(std::string_view name);
/// Throws InputError, with the names that exist, if none has this one.
const SimulationType& simulation_named(std::string_view name);

bool can_open(const SimulationType& type, const Path& file);
/// `preferred` if it can open the file, or else the one that can. Throws InputError if none can.
const SimulationType& simulation_for(const Path& file, const SimulationType* preferred = nullptr);
/// The one that runs a file of OpenCL C.
const SimulationType& simulation_for_programs();

/// "kernels/life/life.cl"
std::string parameter_file(const SimulationType& type);
/// The parameters in that file, as edited, and then the sketch's.
Schema schema_of(const SimulationType& type, const SourceFile& sketch = {}, const Sources& edits = {});
Parameters default_parameters(const SimulationType& type, Tier tier);

} // namespace kernelarium
