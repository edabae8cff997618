#pragma once

#include "engine/gpu/interop/interop.hpp"
#include "engine/isosurface/lighting.hpp"
#include "engine/isosurface/rasteriser.hpp"
#include "engine/isosurface/second_hits.hpp"
#include "engine/rendering/backdrop.hpp"

namespace kernelarium::isosurface {

/// An isosurface in shared buffers, lit and ready for GL to draw. The buffers grow with the mesh.
class Surface {
public:
    /// Fills a new mesh's colours, and may improve its normals.
    using Paint = std::function<void(const DeviceMesh&)>;

    Surface(Interop& interop, SampleType type, Tier tier);

    /// If this throws, the earlier surface is still there.
    void update(AcquireScope& scope, const Grid& grid, double iso, const Stage& stage, const Paint& paint = {});
    /// For a shader that mirrors or refracts. It does nothing if neither the surface nor these have changed.
    void follow_rays(AcquireScope& scope, glm::vec3 eye, float index_of_refraction);

    /// Instead of draw(), for a mesh that GL would be slow at.
    void rasterise(AcquireScope& scope, Rasteriser& rasteriser, const Camera& camera,
                   const Rasteriser::Pictures& pictures);

    /// `shader` is in use, and begins with metaballs/surface.vert.
    void draw(const Shader& shader, const Camera& camera);
    /// Binds what metaballs/shadow.glsl reads, for a shader that is in use.
    const Shader& describe_shadow_to(const Shader& shader) const;

    MeshSize size() const { return size_; }
    /// Call it outside any acquire scope.
    Mesh read();

private:
    struct Buffers {
        Buffers(Interop& interop, MeshSize room);

        SharedBuffer<Vertex> vertices;
        SharedBuffer<glm::uvec3> triangles;
        SharedBuffer<Rgba> colors;
        SharedBuffer<Rgba> light;
        SharedBuffer<Vertex> hits;
        SharedBuffer<Rgba> hit_colors;
    };

    DeviceMesh acquire(AcquireScope& scope);
    /// Without colours, unless it was painted.
    DeviceMesh acquire_finished(AcquireScope& scope);

    Interop& interop_;
    Extractor extractor_;
    Lighting lighting_;
    SecondHits second_hits_;
    Buffers buffers_;
    SharedTexture shadow_;
    MeshSize size_;
    Grid grid_;
    double iso_ = 0;
    Stage stage_;
    Paint paint_;
    std::optional<glm::vec4> followed_; ///< The eye and the index that the hits are for.
    VertexArray layout_;
};

} // namespace kernelarium::isosurface
