#include "engine/gpu/graphics/render_target.hpp"

#include <string_view>

namespace kernelarium {

namespace {

// No sized format has this order, but Mesa follows the order of the pixels that it is told to expect.
GlTexture make_bgra_texture(glm::ivec2 size) {
    auto texture = GlTexture::create(glCreateTextures, GL_TEXTURE_2D);
    glBindTextureUnit(0, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, size.x, size.y, 0, GL_BGRA, GL_UNSIGNED_BYTE, nullptr);
    check_gl("making a picture of this size");
    return texture;
}

/// Mesa can keep a framebuffer's rows in a window's order, unseen, and then copies it to one without a shader.
void store_as_a_window_does(GLuint framebuffer) {
    constexpr GLenum framebuffer_flip_y_mesa = 0x8BBB;
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; ++i) {
        if (std::string_view(reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, i))) ==
            "GL_MESA_framebuffer_flip_y") {
            glNamedFramebufferParameteri(framebuffer, framebuffer_flip_y_mesa, GL_TRUE);
        }
    }
}

GlTexture make_attachment(glm::ivec2 size, GLenum format, int samples) {
    if (format == GL_BGRA) {
        return make_bgra_texture(size);
    }
    if (samples == 1) {
        return make_texture(size, format);
    }
    auto texture = GlTexture::create(glCreateTextures, GL_TEXTURE_2D_MULTISAMPLE);
    glTextureStorage2DMultisample(texture, samples, format, size.x, size.y, GL_TRUE);
    check_gl("making an anti-aliased picture of this size");
    return texture;
}

} // namespace

void RenderTarget::resize(glm::ivec2 size, const Format& format) {
    if (size == size_ && format == format_) {
        return;
    }
    color_ = make_attachment(size, format.color, format.samples);
    depth_ = format.has_depth ? make_attachment(size, GL_DEPTH_COMPONENT32F, format.samples) : GlTexture();
    framebuffer_ = GlFramebuffer::create(glCreateFramebuffers);
    glNamedFramebufferTexture(framebuffer_, GL_COLOR_ATTACHMENT0, color_, 0);
    glNamedFramebufferTexture(framebuffer_, GL_DEPTH_ATTACHMENT, depth_, 0);
    if (format.color == GL_BGRA) {
        store_as_a_window_does(framebuffer_);
    }
    size_ = size;
    format_ = format;
}

void RenderTarget::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, size_.x, size_.y);
}

Image read_pixels(GLuint framebuffer, glm::ivec2 size) {
    Image image{size.x, size.y, std::vector<Rgba>(static_cast<size_t>(size.x) * size.y)};
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    image.flip();
    for (Rgba& pixel : image.pixels) {
        pixel.a = 255;
    }
    return image;
}

} // namespace kernelarium
