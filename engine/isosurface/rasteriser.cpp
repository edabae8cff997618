#include "engine/isosurface/rasteriser.hpp"

#include "engine/gpu/compute/kernel.hpp"

namespace kernelarium::isosurface {

Rasteriser::Rasteriser(Device& device) : device_(device) {
    if (!device.info().has_64_bit_atomics) {
        passes_.push_back(Program(device, "metaballs/rasterise.cl", define("PASS", 1)).kernel("cover_pixels"));
    }
}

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
    for (Kernel& cover_pixels : passes_) {
        cover_pixels(work_items_for(device_, mesh.size.triangles), mesh.triangles, mesh.size.triangles, corners_,
                     camera.size, winners_);
    }
    blend_corners_(work_items_for(device_, pixels), winners_, camera.size, mesh.triangles, corners_, mesh.vertices,
                   light, mesh.colors, pictures.normals, pictures.light, pictures.colors);
}

} // namespace kernelarium::isosurface
