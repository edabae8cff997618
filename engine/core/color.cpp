#include "engine/core/color.hpp"

#include "engine/core/text.hpp"

#include <fmt/core.h>
#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <array>

namespace kernelarium {

std::optional<glm::vec4> parse_color(std::string_view text) {
    text = trim(text);
    if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9)) {
        return std::nullopt;
    }
    glm::vec4 color(1);
    for (int channel = 0; 1 + 2 * channel < static_cast<int>(text.size()); ++channel) {
        const char* digits = text.data() + 1 + 2 * channel;
        unsigned byte = 0;
        if (std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2) {
            return std::nullopt;
        }
        color[channel] = byte / 255.0f;
    }
    return color;
}

std::string format_color(const glm::vec4& srgb) {
    const glm::ivec4 bytes(glm::round(glm::clamp(srgb, 0.0f, 1.0f) * 255.0f));
    const std::string opacity = bytes.a < 255 ? fmt::format("{:02x}", bytes.a) : "";
    return fmt::format("#{:02x}{:02x}{:02x}{}", bytes.r, bytes.g, bytes.b, opacity);
}

glm::vec4 to_linear(const glm::vec4& srgb) {
    return glm::convertSRGBToLinear(srgb);
}

Rgba root_to_srgb(Rgba root) {
    static const auto levels = [] {
        std::array<uint8_t, 256> table{};
        for (size_t level = 0; level < table.size(); ++level) {
            const glm::vec3 light(std::pow(level / 255.0f, 2.0f));
            table[level] = static_cast<uint8_t>(std::lround(255 * glm::convertLinearToSRGB(light).r));
        }
        return table;
    }();
    return {levels[root.r], levels[root.g], levels[root.b], root.a};
}

std::optional<Gradient> Gradient::parse(std::string_view text) {
    Gradient gradient;
    for (const std::string_view word : split(text, ' ')) {
        if (word.empty()) {
            continue;
        }
        const auto halves = split(word, ':');
        const auto position = parse_number<float>(halves.front());
        const auto color = parse_color(halves.back());
        const bool is_on_the_line = position && *position >= 0 && *position <= 1;
        if (halves.size() != 2 || !color || !is_on_the_line) {
            return std::nullopt;
        }
        gradient.stops.push_back({*position, *color});
    }
    if (gradient.stops.empty() || gradient.stops.size() > max_stops) {
        return std::nullopt;
    }
    std::ranges::stable_sort(gradient.stops, {}, &Stop::position);
    return gradient;
}

std::string Gradient::format() const {
    std::string text;
    for (const Stop& stop : stops) {
        text += fmt::format("{}{}:{}", text.empty() ? "" : " ", stop.position, format_color(stop.srgb));
    }
    return text;
}

glm::vec4 Gradient::srgb_at(float position) const {
    const auto after = std::ranges::upper_bound(stops, position, {}, &Stop::position);
    if (after == stops.begin() || after == stops.end()) {
        return (after == stops.begin() ? stops.front() : stops.back()).srgb;
    }
    const Stop& before = *std::prev(after);
    return glm::mix(before.srgb, after->srgb, (position - before.position) / (after->position - before.position));
}

std::vector<glm::vec4> Gradient::linear_table(size_t size) const {
    std::vector<glm::vec4> table(size);
    for (size_t i = 0; i < size; ++i) {
        table[i] = to_linear(srgb_at(static_cast<float>(i) / std::max<size_t>(size - 1, 1)));
    }
    return table;
}

} // namespace kernelarium
