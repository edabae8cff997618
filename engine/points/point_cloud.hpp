#pragma once

#include "engine/formats/mesh/mesh.hpp"
#include "engine/points/state.hpp"

namespace kernelarium::points {

/// The living particles, with their colours.
Mesh read_point_cloud(Device& device, const State& state);

} // namespace kernelarium::points
