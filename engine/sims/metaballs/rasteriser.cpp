#include "engine/sims/metaballs/rasteriser.hpp"

#include "engine/compute/runs.hpp"

namespace kernelarium::metaballs {

void Rasteriser::operator()(const DeviceMesh& mesh, const Buffer<Rgba>& light, const glm::dmat4& placement,
                            const Camera& camera, const Pictures& pictures) {
    const size_t pixels = static_cast<size_t>(camera.size.x) * camera.size.y;
    if (winners_.size() < pixels) {
        winners_ = device_.allocate<uint64_t>(pixels);
        device_.fill(winners_, 0);
    }
    device_.reserve(corners_, mesh.vertices.size());

    const glm::mat4 to_pixels(glm::dmat4(camera.to_cells(1)) * placement);
    project_vertices_(work_items_for(device_, mesh.size.vertices), mesh.vertices, mesh.size.vertices, to_pixels,
                      corners_);
    for (int pass = 0; pass < (device_.info().has_64_bit_atomics ? 1 : 2); ++pass) {
        cover_pixels_(work_items_for(device_, mesh.size.triangles), mesh.triangles, mesh.size.triangles, corners_,
                      camera.size, winners_, pass);
    }
    blend_corners_(work_items_for(device_, pixels), winners_, camera.size, mesh.triangles, corners_, mesh.vertices,
                   light, mesh.colors, pictures.normals, pictures.light, pictures.colors);
}

} // namespace kernelarium::metaballs
