#pragma once

#include "engine/isosurface/extractor.hpp"
#include "engine/rendering/camera.hpp"

namespace kernelarium::isosurface {

/// Finds what each pixel sees of a mesh of tiny triangles. See kernels/metaballs/rasterise.cl.
class Rasteriser {
public:
    struct Pictures {
        Buffer<uint32_t> normals;
        Buffer<uint32_t> light;
        Buffer<uint32_t> colors;
    };

    explicit Rasteriser(Device& device);

    /// `placement` takes the mesh to where the camera is, and `light` has a value for each vertex.
    void operator()(const DeviceMesh& mesh, const Buffer<Rgba>& light, const glm::dmat4& placement,
                    const Camera& camera, const Pictures& pictures);

private:
    Device& device_;
    Program program_{device_, "metaballs/rasterise.cl", define("PASS", 0)};
    Kernel project_vertices_ = program_.kernel("project_vertices");
    std::vector<Kernel> passes_{program_.kernel("cover_pixels")};
    Kernel blend_corners_ = program_.kernel("blend_corners");
    Buffer<glm::vec4> corners_;
    Buffer<uint64_t> winners_;
};

} // namespace kernelarium::isosurface
