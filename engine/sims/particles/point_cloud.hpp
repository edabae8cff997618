#pragma once

#include "engine/formats/mesh.hpp"
#include "engine/sims/particles/behaviour.hpp"

namespace kernelarium::particles {

/// The living particles, with their colours.
Mesh read_point_cloud(Device& device, const State& state);

} // namespace kernelarium::particles
