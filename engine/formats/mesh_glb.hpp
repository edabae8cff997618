#pragma once

#include "engine/formats/mesh.hpp"

namespace kernelarium {

/// The part of write_mesh() that needs the glTF library.
void write_glb(std::ostream& stream, const Mesh& mesh);

} // namespace kernelarium
