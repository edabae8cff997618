#pragma once

#include "engine/core/image.hpp"
#include "engine/gpu/graphics/gl_objects.hpp"

namespace kernelarium {

/// A framebuffer with its own textures.
class RenderTarget {
public:
    struct Format {
        /// GL_BGRA is a window's own layout, which a software renderer copies quickest.
        GLenum color = GL_RGBA8;
        bool has_depth = false;
        int samples = 1;

        bool operator==(const Format&) const = default;
    };

    /// Makes new textures only if the size or the format differs from the last call's.
    void resize(glm::ivec2 size, const Format& format);
    /// Also sets the viewport.
    void bind() const;

    glm::ivec2 size() const { return size_; }
    GLuint framebuffer() const { return framebuffer_; }
    GLuint color() const { return color_; }

private:
    glm::ivec2 size_{0};
    Format format_;
    GlFramebuffer framebuffer_;
    GlTexture color_;
    GlTexture depth_;
};

/// The colours in a framebuffer, opaque. Framebuffer 0 is the window's back buffer.
Image read_pixels(GLuint framebuffer, glm::ivec2 size);

} // namespace kernelarium
