#pragma once

#include "engine/core/tier.hpp"

#include <glm/vec2.hpp>

#include <array>
#include <string_view>

namespace kernelarium {

struct Look;

/// How many pixels the window's picture is computed with, before it is scaled to its place.
enum class Quality { automatic, low, full, high };

struct QualityLevel {
    Quality quality;
    std::string_view name;
    std::string_view help;
};

/// In the order of Quality.
inline constexpr std::array quality_levels{
    QualityLevel{Quality::automatic, "auto", "As many pixels as the device can draw smoothly."},
    QualityLevel{Quality::low, "low", "Half the width and half the height."},
    QualityLevel{Quality::full, "full", "Every pixel, whatever it costs."},
    QualityLevel{Quality::high, "high", "Four samples for each pixel."},
};

/// Throws InputError if no level has this name.
Quality parse_quality(std::string_view name);

/// The size to compute a picture at, for showing in `room`.
glm::ivec2 picture_size(glm::ivec2 room, Quality quality, const Look& look, Tier tier);

} // namespace kernelarium
