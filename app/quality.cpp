#include "app/quality.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/graphics/compositor.hpp"

#include <glm/glm.hpp>

#include <algorithm>

namespace kernelarium {

namespace {

/// Enlarging has its own cost, so a CPU gains only once the picture is well over what it can draw smoothly.
constexpr double most_cpu_pixels = 1.0e6;
constexpr double smooth_cpu_pixels = 0.6e6;

double automatic_scale(glm::ivec2 room, const Look& look, bool is_gpu_class) {
    const double pixels = static_cast<double>(room.x) * room.y;
    const bool is_affordable = is_gpu_class || look.kind == Look::Kind::flat || pixels <= most_cpu_pixels;
    return is_affordable ? 1 : std::sqrt(smooth_cpu_pixels / pixels);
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
