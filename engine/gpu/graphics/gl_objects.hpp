#pragma once

#include <glad/gl.h>
#include <glm/vec2.hpp>

#include <memory>
#include <utility>

namespace kernelarium {

/// Owns the name of one GL object. `Destroy` is the address of its glDelete… function.
template <auto Destroy>
class GlObject {
public:
    GlObject() = default;
    GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~GlObject() {
        if (name_ != 0) {
            (*Destroy)(1, &name_);
        }
    }

    /// Calls a glCreate… function: `GlBuffer::create(glCreateBuffers)`.
    template <typename Create, typename... Arguments>
    static GlObject create(Create function, Arguments... arguments) {
        GlObject object;
        function(arguments..., 1, &object.name_);
        return object;
    }

    operator GLuint() const { return name_; }

private:
    GLuint name_ = 0;
};

using GlBuffer = GlObject<&glDeleteBuffers>;
using GlTexture = GlObject<&glDeleteTextures>;
using GlFramebuffer = GlObject<&glDeleteFramebuffers>;
using GlQuery = GlObject<&glDeleteQueries>;

/// A point in GL's commands, which the host can wait for. One made by default has been passed.
class GlFence {
public:
    /// After all the commands so far.
    static GlFence place();

    /// False if GL has not come this far in that time.
    bool wait(double seconds) const;

private:
    std::shared_ptr<std::remove_pointer_t<GLsync>> sync_;
};

/// Fixed-size storage. Throws InputError if GL has no room for it.
GlBuffer make_buffer(size_t bytes, const void* contents = nullptr, GLbitfield flags = 0);

/// A buffer whose storage the host reads and writes in place.
struct MappedGlBuffer {
    explicit MappedGlBuffer(size_t size);

    GlBuffer buffer;
    std::byte* bytes;
};

/// One level, filtered linearly and clamped at its edges.
GlTexture make_texture(glm::ivec2 size, GLenum format);

/// Throws Error if any GL call has failed since the last check.
void check_gl(const char* activity);

/// How a draw call reads its vertices. A shared buffer's name changes with the route, so bind before each draw.
class VertexArray {
public:
    struct Attribute {
        int components;
        GLenum type = GL_FLOAT; ///< Integer types reach the shader as fractions of their range.
        size_t stride;
        size_t offset = 0;
        bool per_instance = false;
    };

    VertexArray& attribute(GLuint location, GLuint buffer, const Attribute& format);
    VertexArray& indices(GLuint buffer);
    void bind() const { glBindVertexArray(array_); }

private:
    GlObject<& glDeleteVertexArrays> array_ = decltype(array_)::create(glCreateVertexArrays);
};

} // namespace kernelarium
