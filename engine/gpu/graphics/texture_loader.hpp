#pragma once

#include "engine/gpu/graphics/gl_objects.hpp"

#include <map>

namespace kernelarium {

/// The size and format of a texture.
struct TextureShape {
    glm::ivec2 size;
    GLenum format; ///< GL_RGBA8 or GL_RGBA16F.

    size_t bytes() const { return static_cast<size_t>(size.x) * size.y * (format == GL_RGBA16F ? 8 : 4); }
    GLenum type() const { return format == GL_RGBA16F ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE; }
};

/// Fills textures from buffers of their pixels.
class TextureLoader {
public:
    /// On an H100 a compute shader is far quicker than GL's own upload.
    explicit TextureLoader(bool uses_shader) : uses_shader_(uses_shader) {}
    ~TextureLoader();
    TextureLoader(const TextureLoader&) = delete;
    TextureLoader& operator=(const TextureLoader&) = delete;

    void load(GLuint texture, const TextureShape& shape, GLuint pixels);

private:
    GLuint program_for(GLenum format);

    bool uses_shader_;
    std::map<GLenum, GLuint> programs_;
};

} // namespace kernelarium
