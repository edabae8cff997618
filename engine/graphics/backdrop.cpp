#include "engine/graphics/backdrop.hpp"

#include <fmt/core.h>

namespace kernelarium {

namespace {

constexpr int columns = 14;
constexpr int rows = 24;

} // namespace

Backdrop::Backdrop(std::string_view fragment_file)
    : shader_("common/backdrop.vert", fragment_file,
              fmt::format("#define BACKDROP_COLUMNS {}\n#define BACKDROP_ROWS {}\n", columns, rows)) {}

void Backdrop::draw(const Camera& camera, const Floor& floor) const {
    floor.describe_to(shader_.use(), camera);
    no_attributes_.bind();
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (columns + 1), rows);
}

} // namespace kernelarium
