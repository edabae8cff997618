#include "engine/rendering/backdrop.hpp"

#include <fmt/core.h>

namespace kernelarium {

namespace {

constexpr int columns = 14;
constexpr int rows = 24;

} // namespace

std::string studio_prelude() {
    return fmt::format("const vec3 KEY_LAMP = vec3({}, {}, {});\n", key_lamp.x, key_lamp.y, key_lamp.z);
}

const Shader& Floor::describe_to(const Shader& shader, const Camera& camera) const {
    return shader.set("eye", camera.eye)
        .set("pool", glm::vec4(centre, 1 / radius))
        .set("floor_light", light)
        .set("wall_light", wall_light);
}

Backdrop::Backdrop(std::string_view fragment_file, const std::string& prelude)
    : shader_("common/backdrop.vert", fragment_file,
              fmt::format("{}{}#define BACKDROP_COLUMNS {}\n#define BACKDROP_ROWS {}\n", prelude, studio_prelude(),
                          columns, rows)) {}

void Backdrop::draw(const Camera& camera, const Floor& floor) const {
    floor.describe_to(use(), camera)
        .set("screen_to_direction", camera.screen_to_direction())
        .set("focal_pixels", camera.focal_pixels());
    no_attributes_.bind();
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (columns + 1), rows);
}

} // namespace kernelarium
