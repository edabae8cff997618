#include "engine/graphics/compositor.hpp"

#include <glm/common.hpp>

namespace kernelarium {

namespace {

constexpr GLenum light_format = GL_RGBA16F;
constexpr int samples = 4;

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

bool Compositor::draws_directly(const Look& look) const {
    return look.kind == Look::Kind::flat || (software_renderer_ && look.kind == Look::Kind::glowing);
}

void Compositor::begin(const Look& look, const Output& output) {
    reset_state();
    glEnable(GL_PROGRAM_POINT_SIZE);
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE); // With reversed depth, precision is even out to the horizon.
    if (draws_directly(look)) {
        bind(output);
        return;
    }
    const bool solid = look.kind == Look::Kind::solid;
    scene_.resize(output.size, software_renderer_ ? RenderTarget::Format{GL_RGBA8, solid}
                                                  : RenderTarget::Format{light_format, solid, solid ? samples : 1});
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
    if (draws_directly(look)) {
        return;
    }
    if (software_renderer_) {
        bind(output);
        glTextureParameteri(scene_.color(), GL_TEXTURE_MIN_FILTER, GL_NEAREST); // llvmpipe's quickest way to read.
        glTextureParameteri(scene_.color(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glBindTextureUnit(0, scene_.color());
        smooth_edges_.draw();
        return;
    }
    const RenderTarget& scene = resolve(look);
    spread_light(scene);
    bind(output);
    glBindTextureUnit(0, scene.color());
    glBindTextureUnit(1, bloom_levels_[0].color());
    tone_map_.use().set("bloom", look.bloom);
    tone_map_.draw();
}

const RenderTarget& Compositor::resolve(const Look& look) {
    if (look.kind != Look::Kind::solid) {
        return scene_;
    }
    const glm::ivec2 size = scene_.size();
    resolved_.resize(size, {light_format});
    glBlitNamedFramebuffer(scene_.framebuffer(), resolved_.framebuffer(), 0, 0, size.x, size.y, 0, 0, size.x, size.y,
                           GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return resolved_;
}

// Halves the picture again and again, then blends the levels back up: a wide blur for the price of a narrow one.
void Compositor::spread_light(const RenderTarget& scene) {
    const RenderTarget* source = &scene;
    for (RenderTarget& level : bloom_levels_) {
        level.resize(glm::max(source->size() / 2, 1), {light_format});
        level.bind();
        glBindTextureUnit(0, source->color());
        shrink_.draw();
        source = &level;
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    for (size_t level = bloom_levels_.size() - 1; level > 0; --level) {
        bloom_levels_[level - 1].bind();
        glBindTextureUnit(0, bloom_levels_[level].color());
        grow_.draw();
    }
    glDisable(GL_BLEND);
}

} // namespace kernelarium
