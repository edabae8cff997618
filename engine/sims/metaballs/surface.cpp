#include "engine/sims/metaballs/surface.hpp"

namespace kernelarium::metaballs {

namespace {

/// A moving surface would otherwise outgrow its buffers again in the next frame.
uint32_t with_headroom(uint32_t count) {
    return count + count / 4;
}

} // namespace

Surface::Buffers::Buffers(Interop& interop, MeshSize room)
    : vertices(interop, room.vertices), triangles(interop, room.triangles), colors(interop, room.vertices),
      light(interop, room.vertices) {}

Surface::Surface(Interop& interop, SampleType type)
    : interop_(interop), extractor_(interop.device(), type), lighting_(interop.device()), buffers_(interop, {}) {
    shadow_.resize(interop, glm::ivec2(lighting_.floor_side()));
}

DeviceMesh Surface::acquire(AcquireScope& scope) {
    const auto [vertices, triangles, colors, light, shadow] =
        scope.acquire(buffers_.vertices, buffers_.triangles, buffers_.colors, buffers_.light, shadow_);
    return {vertices, triangles, colors, size_};
}

void Surface::update(AcquireScope& scope, const Grid& grid, double iso, const Stage& stage, const Paint& paint) {
    DeviceMesh mesh = acquire(scope);
    extractor_.extract(grid, iso, mesh, [&](DeviceMesh& small, MeshSize needed) {
        small = {}; // OpenCL lets go of the old buffers before GL does.
        buffers_ = Buffers(interop_, {with_headroom(needed.vertices), with_headroom(needed.triangles)});
        small = acquire(scope);
    });
    size_ = mesh.size;
    stage_ = stage;
    is_closed_ = grid.capped;
    is_painted_ = static_cast<bool>(paint);
    if (is_painted_) {
        paint(mesh);
    }

    lighting_.measure(grid, extractor_.inside(), stage);
    lighting_.light_vertices(mesh, scope.acquire(buffers_.light));
    lighting_.light_floor(scope.acquire(shadow_));

    scope.wrote_only(buffers_.vertices, 0, size_.vertices);
    scope.wrote_only(buffers_.triangles, 0, size_.triangles);
    scope.wrote_only(buffers_.colors, 0, is_painted_ ? size_.vertices : 0);
    scope.wrote_only(buffers_.light, 0, size_.vertices);
}

Mesh Surface::read() {
    AcquireScope scope(interop_);
    DeviceMesh mesh = acquire(scope);
    if (!is_painted_) {
        mesh.colors = {};
    }
    return extractor_.read(mesh);
}

void Surface::draw(const Camera& camera, const Appearance& appearance) {
    const VertexArray::Attribute bytes{.components = 4, .type = GL_UNSIGNED_BYTE, .stride = sizeof(Rgba)};
    layout_.attribute(0, buffers_.vertices.gl(), {.components = 3, .stride = sizeof(Vertex)})
        .attribute(1, buffers_.vertices.gl(), {2, GL_SHORT, sizeof(Vertex), offsetof(Vertex, packed_normal)})
        .attribute(2, buffers_.light.gl(), bytes)
        .attribute(3, buffers_.colors.gl(), bytes)
        .indices(buffers_.triangles.gl())
        .bind();
    if (is_closed_) {
        glEnable(GL_CULL_FACE);
    }

    using enum Appearance::View;
    if (appearance.view == wireframe) { // The faces are drawn a little behind the lines, to hide the far side.
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(-1.5f, -2);
        draw_triangles(camera, appearance.color, "PAPER", false);
        glDisable(GL_POLYGON_OFFSET_FILL);
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        draw_triangles(camera, appearance.color, "INK", false);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    } else {
        constexpr std::array materials{"CHROME", "GLASS", "WAX"};
        draw_triangles(camera, appearance.color,
                       appearance.view == normals ? "NORMALS" : materials.at(static_cast<size_t>(appearance.material)),
                       appearance.view == flat);
    }
    glDisable(GL_CULL_FACE);
}

void Surface::draw_triangles(const Camera& camera, const glm::vec3& color, const std::string& material, bool flat) {
    const std::string prelude = define(material, 1) + define("FLAT", flat);
    shaders_.try_emplace(prelude, "metaballs/surface.vert", "metaballs/surface.frag", prelude)
        .first->second.use()
        .set("view_projection", camera.view_projection())
        .set("placement", glm::mat4(stage_.placement))
        .set("eye", camera.eye)
        .set("color", color)
        .set("has_colors", static_cast<int>(is_painted_));
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(3 * size_.triangles), GL_UNSIGNED_INT, nullptr);
}

void Surface::draw_shadow(const Camera& camera) const {
    if (size_.triangles == 0 || camera.eye.y <= stage_.floor_height) {
        return;
    }
    shadow_.bind(0);
    shadow_shader_.use().set("texture_to_clip", camera.view_projection() * glm::mat4(lighting_.shadow_to_studio()));
    no_attributes_.bind();
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    glDepthMask(GL_FALSE);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

} // namespace kernelarium::metaballs
