#include "engine/gpu/graphics/texture_loader.hpp"

#include "engine/core/arithmetic.hpp"

#include <fmt/format.h>

namespace kernelarium {

namespace {

constexpr int group_side = 16;
constexpr size_t least_storage_block_bytes = 128 << 20; // What every GL 4.5 allows.

constexpr const char* load_pixel = R"(#version 450
layout(local_size_x = {side}, local_size_y = {side}) in;
layout(std430, binding = 0) readonly buffer Pixels {{ {bits} pixels[]; }};
layout(binding = 0, {format}) writeonly uniform uimage2D target;

void main() {{
    ivec2 at = ivec2(gl_GlobalInvocationID);
    ivec2 size = imageSize(target);
    if (at.x < size.x && at.y < size.y) {{
        imageStore(target, at, uvec2(pixels[at.y * size.x + at.x]).xyxy);
    }}
}})";

} // namespace

TextureLoader::~TextureLoader() {
    for (const auto& [format, program] : programs_) {
        glDeleteProgram(program);
    }
}

GLuint TextureLoader::program_for(GLenum format) {
    if (!programs_.contains(format)) {
        const bool is_wide = format == GL_RGBA16F;
        const std::string source =
            fmt::format(load_pixel, fmt::arg("side", group_side), fmt::arg("bits", is_wide ? "uvec2" : "uint"),
                        fmt::arg("format", is_wide ? "rg32ui" : "r32ui"));
        const char* text = source.c_str();
        programs_[format] = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text);
    }
    return programs_.at(format);
}

void TextureLoader::load(GLuint texture, const TextureShape& shape, GLuint pixels) {
    if (!uses_shader_ || shape.bytes() > least_storage_block_bytes) {
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, pixels);
        glTextureSubImage2D(texture, 0, 0, 0, shape.size.x, shape.size.y, GL_RGBA, shape.type(), nullptr);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        return;
    }
    glUseProgram(program_for(shape.format));
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, pixels);
    // Seen as whole numbers of the same width, pixels arrive bit for bit.
    glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, shape.format == GL_RGBA16F ? GL_RG32UI : GL_R32UI);
    glDispatchCompute(divide_up(shape.size.x, group_side), divide_up(shape.size.y, group_side), 1);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, 0);
}

} // namespace kernelarium
