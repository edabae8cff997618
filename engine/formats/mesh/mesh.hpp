#pragma once

#include "engine/formats/image/image_file.hpp"
#include "engine/formats/mesh/frame_of_reference.hpp"

#include <glm/vec3.hpp>

namespace kernelarium {

/// Indexed triangles, or a point cloud if there are none.
struct Mesh {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;    ///< None, or a unit vector for each position.
    std::vector<Rgba> colors;          ///< None, or an sRGB colour for each position.
    std::vector<glm::uvec3> triangles; ///< Counter-clockwise when seen from outside.
    FrameOfReference frame;

    bool operator==(const Mesh&) const = default;
};

/// The extensions that write_mesh() takes: ".ply", ".obj", ".stl" and ".glb".
const std::vector<std::string>& mesh_extensions();
bool is_mesh_file(const Path& path);

/// Writes binary PLY, OBJ, binary STL or GLB, as the extension says. STL keeps only the triangles' corners.
/// Throws InputError for any other extension, and for a mesh that the format cannot hold.
void write_mesh(const Path& path, const Mesh& mesh);

} // namespace kernelarium
