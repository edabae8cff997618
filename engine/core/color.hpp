#pragma once

#include "engine/core/image.hpp"

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kernelarium {

/// "#rrggbb" or "#rrggbbaa" as sRGB channels and opacity from 0 to 1.
std::optional<glm::vec4> parse_color(std::string_view text);
std::string format_color(const glm::vec4& srgb);

/// Opacity is left as it is.
glm::vec4 to_linear(const glm::vec4& srgb);

/// Kernels store the square root of a colour's light, and files hold sRGB.
Rgba root_to_srgb(Rgba root);

/// Colours along a line from 0 to 1, written as "0:#ffffff 0.4:#ff8000 1:#40000000".
struct Gradient {
    struct Stop {
        float position;
        glm::vec4 srgb;
    };
    static constexpr size_t max_stops = 16;

    static std::optional<Gradient> parse(std::string_view text);
    std::string format() const;

    glm::vec4 srgb_at(float position) const;
    /// `size` evenly spaced linear colours, first to last, for a kernel to index.
    std::vector<glm::vec4> linear_table(size_t size) const;

    std::vector<Stop> stops; ///< In order of position; never empty.
};

} // namespace kernelarium
