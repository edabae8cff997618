#pragma once

#include "engine/graphics/gl_objects.hpp"

#include <glm/mat4x4.hpp>

#include <string_view>

namespace kernelarium {

/// A linked pair of GLSL files. Both see SOFTWARE_RENDERER as 0 or 1, and may #include others under shaders/.
///
///     shader.use().set("view_projection", camera.view_projection()).set("size", 0.5f);
class Shader {
public:
    /// The files are paths under shaders/. `prelude` is generated source that goes before each.
    Shader(std::string_view vertex_file, std::string_view fragment_file, std::string_view prelude = "");
    ~Shader();
    Shader(const Shader&) = delete;
    Shader& operator=(const Shader&) = delete;

    const Shader& use() const;

    /// These set a uniform of the shader in use.
    const Shader& set(const char* name, int value) const;
    const Shader& set(const char* name, float value) const;
    const Shader& set(const char* name, const glm::ivec2& value) const;
    const Shader& set(const char* name, const glm::vec2& value) const;
    const Shader& set(const char* name, const glm::vec3& value) const;
    const Shader& set(const char* name, const glm::vec4& value) const;
    const Shader& set(const char* name, const glm::mat4& value) const;

private:
    GLint location(const char* name) const { return glGetUniformLocation(program_, name); }

    GLuint program_;
};

/// A fragment shader that runs once for each pixel of the target. It gets `in vec2 uv`, from 0 to 1.
/// The pass lies at the far plane, so with the depth test on it fills only what nothing else covers.
class ScreenPass : public Shader {
public:
    explicit ScreenPass(std::string_view fragment_file, std::string_view prelude = "")
        : Shader("common/screen.vert", fragment_file, prelude) {}

    void draw() const;

private:
    VertexArray no_attributes_;
};

} // namespace kernelarium
