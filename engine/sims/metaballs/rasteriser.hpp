#pragma once

#include "engine/graphics/camera.hpp"
#include "engine/sims/metaballs/extractor.hpp"

namespace kernelarium::metaballs {

/// Finds what each pixel sees of a mesh of tiny triangles. See kernels/metaballs/rasterise.cl.
class Rasteriser {
public:
    struct Pictures {
        Buffer<uint32_t> normals;
        Buffer<uint32_t> light;
        Buffer<uint32_t> colors;
    };

    explicit Rasteriser(Device& device) : device_(device) {}

    /// `placement` takes the mesh to where the camera is, and `light` has a value for each vertex.
    void operator()(const DeviceMesh& mesh, const Buffer<Rgba>& light, const glm::dmat4& placement,
                    const Camera& camera, const Pictures& pictures);

private:
    Device& device_;
    Program program_{device_, "metaballs/rasterise.cl"};
    Kernel project_vertices_ = program_.kernel("project_vertices");
    Kernel cover_pixels_ = program_.kernel("cover_pixels");
    Kernel blend_corners_ = program_.kernel("blend_corners");
    Buffer<glm::vec4> corners_;
    Buffer<uint64_t> winners_;
};

} // namespace kernelarium::metaballs
