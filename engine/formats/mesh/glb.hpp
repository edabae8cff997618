#pragma once

#include "engine/formats/mesh/mesh.hpp"

namespace kernelarium {

/// Binary glTF 2.0, for write_mesh().
void write_glb(std::ostream& stream, const Mesh& mesh);

} // namespace kernelarium
