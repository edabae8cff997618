#include "engine/gpu/graphics/gl_objects.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace kernelarium {

GlBuffer make_buffer(size_t bytes, const void* contents, GLbitfield flags) {
    check_gl("drawing");
    auto buffer = GlBuffer::create(glCreateBuffers);
    glNamedBufferStorage(buffer, static_cast<GLsizeiptr>(bytes), contents, flags);
    if (glGetError() != GL_NO_ERROR) {
        throw InputError("OpenGL has no room for a buffer of {}. Choose a smaller size", describe_bytes(bytes));
    }
    return buffer;
}

GlTexture make_texture(glm::ivec2 size, GLenum format) {
    check_gl("drawing");
    auto texture = GlTexture::create(glCreateTextures, GL_TEXTURE_2D);
    glTextureStorage2D(texture, 1, format, size.x, size.y);
    if (glGetError() != GL_NO_ERROR) {
        throw InputError("OpenGL has no room for a texture of {}x{}. Choose a smaller size", size.x, size.y);
    }
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

void check_gl(const char* activity) {
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
        throw Error("OpenGL reported error {:#06x} while {}", error, activity);
    }
}

VertexArray& VertexArray::attribute(GLuint location, GLuint buffer, const Attribute& format) {
    glEnableVertexArrayAttrib(array_, location);
    glVertexArrayAttribFormat(array_, location, format.components, format.type, GL_TRUE, 0);
    glVertexArrayAttribBinding(array_, location, location);
    glVertexArrayVertexBuffer(array_, location, buffer, static_cast<GLintptr>(format.offset),
                              static_cast<GLsizei>(format.stride));
    glVertexArrayBindingDivisor(array_, location, format.per_instance ? 1 : 0);
    return *this;
}

VertexArray& VertexArray::indices(GLuint buffer) {
    glVertexArrayElementBuffer(array_, buffer);
    return *this;
}

} // namespace kernelarium
