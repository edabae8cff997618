#pragma once

#include "engine/gpu/graphics/gl_objects.hpp"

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

    /// Sets a uniform of the shader in use.
    template <typename Value>
    const Shader& set(const char* name, const Value& value) const {
        upload(glGetUniformLocation(program_, name), value);
        return *this;
    }

private:
    static void upload(GLint at, int value) { glUniform1i(at, value); }
    static void upload(GLint at, float value) { glUniform1f(at, value); }
    static void upload(GLint at, const glm::ivec2& value) { glUniform2iv(at, 1, &value.x); }
    static void upload(GLint at, const glm::vec2& value) { glUniform2fv(at, 1, &value.x); }
    static void upload(GLint at, const glm::vec3& value) { glUniform3fv(at, 1, &value.x); }
    static void upload(GLint at, const glm::vec4& value) { glUniform4fv(at, 1, &value.x); }
    static void upload(GLint at, const glm::mat4& value) { glUniformMatrix4fv(at, 1, GL_FALSE, &value[0].x); }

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
