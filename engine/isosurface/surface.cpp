#include "engine/isosurface/surface.hpp"

namespace kernelarium::isosurface {

namespace {

/// A moving surface would otherwise outgrow its buffers again in the next frame.
uint32_t with_headroom(uint32_t count) {
    return count + count / 4;
}

} // namespace

Surface::Buffers::Buffers(Interop& interop, MeshSize room)
    : vertices(interop, room.vertices), triangles(interop, room.triangles), colors(interop, room.vertices),
      light(interop, room.vertices), hits(interop, room.vertices), hit_colors(interop, room.vertices) {}

Surface::Surface(Interop& interop, SampleType type, Tier tier)
    : interop_(interop), extractor_(interop.device(), type), lighting_(interop.device(), tier),
      second_hits_(interop.device(), type, tier), buffers_(interop, {}) {
    shadow_.resize(interop, glm::ivec2(lighting_.floor_side()));
}

DeviceMesh Surface::acquire(AcquireScope& scope) {
    const auto [vertices, triangles, colors, light, hits, hit_colors, shadow] =
        scope.acquire(buffers_.vertices, buffers_.triangles, buffers_.colors, buffers_.light, buffers_.hits,
                      buffers_.hit_colors, shadow_);
    // Whatever writes one of these adds its part.
    std::apply([&](auto&... each) { (scope.wrote_only(each, 0, 0), ...); },
               std::tie(buffers_.vertices, buffers_.triangles, buffers_.colors, buffers_.light, buffers_.hits,
                        buffers_.hit_colors));
    return {vertices, triangles, colors, size_};
}

DeviceMesh Surface::acquire_finished(AcquireScope& scope) {
    DeviceMesh mesh = acquire(scope);
    if (!paint_) {
        mesh.colors = {};
    }
    return mesh;
}

void Surface::update(AcquireScope& scope, const Grid& grid, double iso, const Stage& stage, const Paint& paint) {
    scope.acquire_to_overwrite(buffers_.vertices, buffers_.triangles, buffers_.colors, buffers_.light, buffers_.hits,
                               buffers_.hit_colors, shadow_);
    DeviceMesh mesh = acquire(scope);
    extractor_.extract(grid, iso, mesh, [&](DeviceMesh& small, MeshSize needed) {
        small = {}; // OpenCL lets go of the old buffers before GL does.
        buffers_ = Buffers(interop_, {with_headroom(needed.vertices), with_headroom(needed.triangles)});
        small = acquire(scope);
    });
    size_ = mesh.size;
    stage_ = stage;
    grid_ = grid;
    iso_ = iso;
    paint_ = paint;
    followed_.reset();
    if (paint) {
        paint(mesh);
    }

    lighting_.measure(grid, extractor_.inside(), stage);
    lighting_.light_vertices(mesh, scope.acquire(buffers_.light));
    lighting_.light_floor(scope.acquire(shadow_));

    scope.wrote_only(buffers_.vertices, 0, size_.vertices);
    scope.wrote_only(buffers_.triangles, 0, size_.triangles);
    scope.wrote_only(buffers_.colors, 0, paint ? size_.vertices : 0);
    scope.wrote_only(buffers_.light, 0, size_.vertices);
}

void Surface::follow_rays(AcquireScope& scope, glm::vec3 eye, float index_of_refraction) {
    const glm::vec4 wanted(eye, index_of_refraction);
    if (std::exchange(followed_, wanted) == wanted) {
        return;
    }
    const DeviceMesh mesh = acquire(scope);
    const auto [hits, hit_colors] = scope.acquire(buffers_.hits, buffers_.hit_colors);
    const glm::dmat4 to_world = glm::inverse(stage_.placement);
    second_hits_.find(grid_, iso_, mesh, to_world * glm::dvec4(eye, 1), index_of_refraction, hits);
    const bool mirrors = index_of_refraction == SecondHits::mirror;
    if (mirrors && paint_) {
        paint_({.vertices = hits, .colors = hit_colors, .size = size_});
    }
    if (mirrors) {
        second_hits_.shade(mesh, hits, glm::normalize(to_world[1]), static_cast<bool>(paint_), hit_colors);
    }
    scope.wrote_only(buffers_.hits, 0, mirrors ? 0 : size_.vertices);
    scope.wrote_only(buffers_.hit_colors, 0, mirrors ? size_.vertices : 0);
}

void Surface::rasterise(AcquireScope& scope, Rasteriser& rasteriser, const Camera& camera,
                        const Rasteriser::Pictures& pictures) {
    const DeviceMesh mesh = acquire_finished(scope);
    rasteriser(mesh, scope.acquire(buffers_.light), stage_.placement, camera, pictures);
}

Mesh Surface::read() {
    AcquireScope scope(interop_);
    return extractor_.read(acquire_finished(scope));
}

void Surface::draw(const Shader& shader, const Camera& camera) {
    const VertexArray::Attribute position{.components = 3, .stride = sizeof(Vertex)};
    const VertexArray::Attribute normal{2, GL_SHORT, sizeof(Vertex), offsetof(Vertex, packed_normal)};
    const VertexArray::Attribute bytes{.components = 4, .type = GL_UNSIGNED_BYTE, .stride = sizeof(Rgba)};
    layout_.attribute(0, buffers_.vertices.gl(), position)
        .attribute(1, buffers_.vertices.gl(), normal)
        .attribute(2, buffers_.light.gl(), bytes)
        .attribute(3, buffers_.colors.gl(), bytes)
        .attribute(4, buffers_.hits.gl(), position)
        .attribute(5, buffers_.hits.gl(), normal)
        .attribute(6, buffers_.hit_colors.gl(), bytes)
        .indices(buffers_.triangles.gl())
        .bind();
    shader.set("view_projection", camera.view_projection())
        .set("placement", glm::mat4(stage_.placement))
        .set("has_colors", paint_ ? 1 : 0);
    if (grid_.capped) {
        glEnable(GL_CULL_FACE);
    }
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(3 * size_.triangles), GL_UNSIGNED_INT, nullptr);
    glDisable(GL_CULL_FACE);
}

const Shader& Surface::describe_shadow_to(const Shader& shader) const {
    shadow_.bind(0);
    return shader.set("shadow_frame", lighting_.shadow_frame());
}

} // namespace kernelarium::isosurface
