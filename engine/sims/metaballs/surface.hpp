#pragma once

#include "engine/graphics/camera.hpp"
#include "engine/graphics/shader.hpp"
#include "engine/interop/interop.hpp"
#include "engine/sims/metaballs/lighting.hpp"

namespace kernelarium::metaballs {

struct Appearance {
    enum class View { smooth, flat, wireframe, normals };
    enum class Material { chrome, glass, wax };

    Material material = Material::chrome;
    glm::vec3 color{1}; ///< Linear. For a surface that has not been painted.
    View view = View::smooth;
};

/// An isosurface in shared buffers, lit and ready for GL to draw. The buffers grow with the mesh.
class Surface {
public:
    /// Fills a new mesh's colours, and may improve its normals.
    using Paint = std::function<void(const DeviceMesh&)>;

    Surface(Interop& interop, SampleType type);

    /// If this throws, the earlier surface is still there.
    void update(AcquireScope& scope, const Grid& grid, double iso, const Stage& stage, const Paint& paint = {});

    void draw(const Camera& camera, const Appearance& appearance);
    /// Darkens the floor, so call it after the backdrop is drawn.
    void draw_shadow(const Camera& camera) const;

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
    };

    DeviceMesh acquire(AcquireScope& scope);
    void draw_triangles(const Camera& camera, const glm::vec3& color, const std::string& material, bool flat);

    Interop& interop_;
    Extractor extractor_;
    Lighting lighting_;
    Buffers buffers_;
    SharedTexture shadow_;
    MeshSize size_;
    Stage stage_;
    bool is_painted_ = false;
    bool is_closed_ = false;
    std::map<std::string, Shader> shaders_; ///< By prelude; each is built when first drawn with.
    Shader shadow_shader_{"metaballs/shadow.vert", "metaballs/shadow.frag"};
    VertexArray layout_;
    VertexArray no_attributes_;
};

} // namespace kernelarium::metaballs
