#include "app/session/quality.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/rendering/compositor.hpp"

#include <glm/glm.hpp>

#include <algorithm>

namespace kernelarium {

namespace {

/// Enlarging has its own cost, so it gains only once the picture is well over what can be drawn smoothly.
constexpr double least_excess = 1 / 0.6;

double automatic_scale(glm::ivec2 room, const Look& look, Tier tier) {
    const double pixels = static_cast<double>(room.x) * room.y;
    const double smooth_pixels = by_tier(tier, 0.6e6, 1.6e6, 5e6, pixels);
    const bool is_affordable = look.kind == Look::Kind::flat || pixels <= least_excess * smooth_pixels;
    return is_affordable ? 1 : std::sqrt(smooth_pixels / pixels);
}

} // namespace

Quality parse_quality(std::string_view name) {
    const auto* level = std::ranges::find(quality_levels, lowercase(trim(name)), &QualityLevel::name);
    if (level == quality_levels.end()) {
        throw InputError("the quality must be auto, low, full or high, not '{}'", name);
    }
    return level->quality;
}

glm::ivec2 picture_size(glm::ivec2 room, Quality quality, const Look& look, Tier tier) {
    const std::array scales{automatic_scale(room, look, tier), 0.5, 1.0, 2.0};
    const double scale = scales.at(static_cast<size_t>(quality));
    return glm::clamp(glm::ivec2(glm::round(glm::dvec2(room) * scale)), 1, Image::max_side);
}

} // namespace kernelarium
