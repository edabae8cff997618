#include "engine/rendering/compositor.hpp"

#include <glm/common.hpp>

namespace kernelarium {

namespace {

constexpr GLenum light_format = GL_RGBA16F;
constexpr GLenum packed_light_format = GL_R11F_G11F_B10F; // Half the traffic, but too coarse to add many sprites in.
constexpr int samples = 4;
constexpr int finest_bloom_rows = 720; // Bloom's levels follow the height, so that it looks the same at any size.
constexpr int coarsest_bloom_rows = 12;

void reset_state() {
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

void bind(const Output& output) {
    glBindFramebuffer(GL_FRAMEBUFFER, output.framebuffer);
    glViewport(0, 0, output.size.x, output.size.y);
}

} // namespace

void Compositor::begin(const Look& look, const Output& output) {
    reset_state();
    glEnable(GL_PROGRAM_POINT_SIZE);
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE); // With reversed depth, precision is even out to the horizon.
    if (look.kind == Look::Kind::flat) {
        bind(output);
        return;
    }
    const bool solid = look.kind == Look::Kind::solid;
    scene_.resize(output.size, software_renderer_ ? RenderTarget::Format{GL_RGBA8, solid}
                               : solid            ? RenderTarget::Format{packed_light_format, true, samples}
                                                  : RenderTarget::Format{light_format});
    scene_.bind();
    if (solid) {
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_GEQUAL);
        glClearDepth(0);
        glClear(GL_DEPTH_BUFFER_BIT);
    }
}

void Compositor::end(const Look& look, const Output& output) {
    reset_state();
    if (look.kind == Look::Kind::flat) {
        return;
    }
    if (software_renderer_ && look.kind == Look::Kind::solid) {
        bind(output);
        glTextureParameteri(scene_.color(), GL_TEXTURE_MIN_FILTER, GL_NEAREST); // llvmpipe's quickest way to read.
        glTextureParameteri(scene_.color(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glBindTextureUnit(0, scene_.color());
        smooth_edges_.draw();
        return;
    }
    const RenderTarget& scene = resolve(look);
    const RenderTarget& spread = spread_light(scene);
    bind(output);
    glBindTextureUnit(0, scene.color());
    glBindTextureUnit(1, spread.color());
    add_bloom_.use().set("bloom", look.bloom);
    add_bloom_.draw();
}

const RenderTarget& Compositor::resolve(const Look& look) {
    if (look.kind != Look::Kind::solid) {
        return scene_;
    }
    const glm::ivec2 size = scene_.size();
    resolved_.resize(size, {packed_light_format});
    glBlitNamedFramebuffer(scene_.framebuffer(), resolved_.framebuffer(), 0, 0, size.x, size.y, 0, 0, size.x, size.y,
                           GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return resolved_;
}

// Halves the picture again and again, then blends the levels back up: a wide blur for the price of a narrow one.
const RenderTarget& Compositor::spread_light(const RenderTarget& scene) {
    size_t count = 0;
    for (glm::ivec2 size = scene.size() / (software_renderer_ ? 4 : 2); count == 0 || size.y >= coarsest_bloom_rows;
         size /= 2, ++count) {
        bloom_levels_.resize(std::max(bloom_levels_.size(), count + 1));
        bloom_levels_[count].resize(glm::max(size, 1), {software_renderer_ ? GL_RGBA8 : packed_light_format});
        bloom_levels_[count].bind();
        glBindTextureUnit(0, (count == 0 ? scene : bloom_levels_[count - 1]).color());
        (count == 0 ? gather_ : shrink_).draw();
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    const int finest_rows = finest_bloom_rows / (software_renderer_ ? 2 : 1);
    size_t level = count - 1;
    for (; level > 0 && bloom_levels_[level - 1].size().y <= finest_rows; --level) {
        bloom_levels_[level - 1].bind();
        glBindTextureUnit(0, bloom_levels_[level].color());
        grow_.draw();
    }
    glDisable(GL_BLEND);
    return bloom_levels_[level];
}

} // namespace kernelarium
