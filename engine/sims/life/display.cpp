#include "engine/sims/life/display.hpp"

#include <glm/common.hpp>

#include <cmath>

namespace kernelarium::life {

namespace {

// The sizes of a cell, in pixels, at which these begin to show.
constexpr float rounding_from = 4;
constexpr float grid_from = 8;

constexpr int64_t largest_stamp_texture = 2048;
constexpr glm::vec3 marker_tint(0.45f, 0.85f, 1.0f);

/// Edges far outside the picture come nearer, where floats are exact enough.
glm::vec4 edges_of(const Box& box, const Viewport& viewport) {
    const glm::dvec2 size = viewport.size();
    return glm::clamp(viewport.pixels_of(box), glm::dvec4(-8), glm::dvec4(size, size) + 8.0);
}

} // namespace

Display::Display(GpuContext& gpu, const Parameters& params)
    : interop_(gpu.interop), params_(params), painter_(gpu.device, params) {}

void Display::prepare(AcquireScope& scope, Universe& universe, const Viewport& viewport) {
    texels_.resize(interop_, Painter::picture_size(viewport.size()));
    painter_.paint(universe, viewport, scope.acquire_to_overwrite(texels_));
}

void Display::draw(const Viewport& viewport, const Box& extent) const {
    const Painter::Frame& frame = painter_.frame();
    const double texel_cells = std::ldexp(1.0, frame.level);
    const auto zoom = static_cast<float>(viewport.zoom());
    const ScreenPass& pass = zoom > rounding_from ? large_cells_ : small_cells_;
    texels_.bind(0);
    pass.use()
        .set("top_left",
             glm::vec2(viewport.place_at({0, 0}) / texel_cells - glm::dvec2(frame.corner.x, frame.corner.y)))
        .set("height", static_cast<float>(viewport.size().y))
        .set("texel_pixels", static_cast<float>(viewport.zoom() * texel_cells))
        .set("roundness", std::min(zoom / rounding_from - 1, 1.0f))
        .set("grid", params_.flag("grid_lines") ? 0.07f * glm::smoothstep(grid_from, 2 * grid_from, zoom) : 0.0f)
        .set("background", glm::vec3(*parse_color(params_.text("background"))))
        .set("universe", edges_of(extent, viewport));
    pass.draw();
}

void Display::load_stamp(const Pattern& cells, const Box& box) {
    const glm::ivec2 size(std::min(box.width(), largest_stamp_texture), std::min(box.height(), largest_stamp_texture));
    std::vector<uint32_t> texels(size.x * size.y);
    cells.for_each_run([&](Point first, int length, int /*state*/) {
        for (int64_t x = first.x; x < first.x + length; ++x) {
            texels[first.y * size.y / box.height() * size.x + x * size.x / box.width()] = UINT32_MAX;
        }
    });
    stamp_texture_ = make_texture(size, GL_RGBA8);
    glTextureParameteri(stamp_texture_, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTextureSubImage2D(stamp_texture_, 0, 0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
}

void Display::draw_marker(const Viewport& viewport, const Box& box, const std::shared_ptr<const Pattern>& stamp) {
    glm::dvec4 stamp_map(0);
    if (stamp) {
        if (std::exchange(stamp_, stamp) != stamp) {
            load_stamp(*stamp, box);
        }
        const glm::dvec2 scale = 1.0 / (glm::dvec2(box.width(), box.height()) * viewport.zoom());
        stamp_map = {scale, -glm::dvec2(viewport.pixels_of(box)) * scale};
        glBindTextureUnit(0, stamp_texture_);
    }
    const glm::vec4 edges = edges_of(box, viewport);
    const glm::ivec4 covered(edges + glm::vec4(-3, -3, 3, 3));
    glEnable(GL_SCISSOR_TEST);
    glScissor(covered.x, viewport.size().y - covered.w, covered.z - covered.x, covered.w - covered.y);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    marker_.use()
        .set("height", static_cast<float>(viewport.size().y))
        .set("rectangle", edges)
        .set("stamp_map", glm::vec4(stamp_map))
        .set("tint", marker_tint);
    marker_.draw();
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
}

} // namespace kernelarium::life
