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

MappedGlBuffer::MappedGlBuffer(size_t size) {
    constexpr GLbitfield access = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    buffer = make_buffer(size, nullptr, access);
    bytes = static_cast<std::byte*>(glMapNamedBufferRange(buffer, 0, static_cast<GLsizeiptr>(size), access));
    check_gl("mapping a buffer");
}

GlFence GlFence::place() {
    GlFence fence;
    fence.sync_.reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0), glDeleteSync);
    return fence;
}

// The first look sends nothing on its way, so a fence that has been passed leaves later commands where they are.
bool GlFence::wait(double seconds) const {
    return !sync_ || glClientWaitSync(sync_.get(), 0, 0) != GL_TIMEOUT_EXPIRED ||
           glClientWaitSync(sync_.get(), GL_SYNC_FLUSH_COMMANDS_BIT, static_cast<GLuint64>(seconds * 1e9)) !=
               GL_TIMEOUT_EXPIRED;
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
