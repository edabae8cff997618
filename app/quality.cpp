#include "app/quality.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/graphics/compositor.hpp"

#include <glm/glm.hpp>

#include <algorithm>

namespace kernelarium {

namespace {

/// What two cores draw thirty times a second.
constexpr double cpu_pixels_of_solids = 0.65e6;
constexpr double cpu_pixels_of_glow = 1.0e6;

double automatic_scale(glm::ivec2 room, const Look& look, bool is_gpu_class) {
    if (is_gpu_class || look.kind == Look::Kind::flat) { // A flat picture costs less to draw than to enlarge.
        return 1;
    }
    const double affordable = look.kind == Look::Kind::solid ? cpu_pixels_of_solids : cpu_pixels_of_glow;
    return std::min(1.0, std::sqrt(affordable / room.x / room.y));
}

} // namespace

Quality parse_quality(std::string_view name) {
    const auto* level = std::ranges::find(quality_levels, lowercase(trim(name)), &QualityLevel::name);
    if (level == quality_levels.end()) {
        throw InputError("the quality must be auto, low, full or high, not '{}'", name);
    }
    return level->quality;
}

glm::ivec2 picture_size(glm::ivec2 room, Quality quality, const Look& look, bool is_gpu_class) {
    const std::array scales{automatic_scale(room, look, is_gpu_class), 0.5, 1.0, 2.0};
    const double scale = scales.at(static_cast<size_t>(quality));
    return glm::clamp(glm::ivec2(glm::round(glm::dvec2(room) * scale)), 1, Image::max_side);
}

} // namespace kernelarium
