#include "engine/rendering/shader.hpp"

#include "engine/assets/assets.hpp"
#include "engine/core/error.hpp"
#include "engine/core/includes.hpp"
#include "engine/platform/gl_context.hpp"

#include <array>

namespace kernelarium {

namespace {

/// Returns the compiler's log if the file does not compile.
std::string attach(GLuint program, GLenum stage, std::string_view file, std::string_view prelude) {
    const std::string path = fmt::format("shaders/{}", file);
    const std::string source = fmt::format(
        "#version 450 core\n#define SOFTWARE_RENDERER {:d}\n{}\n{}", GlInfo::current().is_software, prelude,
        expand_includes({{path, std::string(asset(path))}}, "shaders", LineMarks::numbers, find_asset).text);
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);

    std::array<char, 4096> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glDeleteShader(shader); // It lives on while it is attached.
    return log.data();
}

} // namespace

Shader::Shader(std::string_view vertex_file, std::string_view fragment_file, std::string_view prelude)
    : program_(glCreateProgram()) {
    const std::string vertex_log = attach(program_, GL_VERTEX_SHADER, vertex_file, prelude);
    const std::string fragment_log = attach(program_, GL_FRAGMENT_SHADER, fragment_file, prelude);
    glLinkProgram(program_);
    GLint linked = 0;
    glGetProgramiv(program_, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 4096> log{};
        glGetProgramInfoLog(program_, log.size(), nullptr, log.data());
        glDeleteProgram(program_);
        throw Error("the shaders do not build on {}:\n{}: {}\n{}: {}\n{}", GlInfo::current().renderer, vertex_file,
                    vertex_log, fragment_file, fragment_log, log.data());
    }
}

Shader::~Shader() {
    glDeleteProgram(program_);
}

const Shader& Shader::use() const {
    glUseProgram(program_);
    return *this;
}

void ScreenPass::draw() const {
    use();
    no_attributes_.bind();
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

} // namespace kernelarium
