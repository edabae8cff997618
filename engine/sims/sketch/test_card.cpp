#include "engine/sims/sketch/sketch_kernel.hpp"

#include <glm/glm.hpp>

namespace kernelarium::sketch {

namespace {

constexpr int width = 1120;
constexpr int height = 640;
constexpr int ridges = 7;
constexpr float sun_radius = 0.17f;

// Lengths count from the middle of the top edge, in heights of the card.

float ridge_line(int ridge, float x) {
    float y = 0.43f + 0.085f * ridge;
    float size = 0.075f;
    for (float frequency = 2.6f - 0.12f * ridge; frequency < 200; frequency *= 2.13f, size *= 0.48f) {
        y += size * (std::abs(std::sin(x * frequency + ridge * (1.7f + frequency))) - 0.6f);
    }
    return y;
}

/// The share of a pixel that is covered by a shape whose edge it lies this far inside.
float cover(float inside) {
    return glm::clamp(0.5f + inside * height / 1.5f, 0.0f, 1.0f);
}

Image paint_card(glm::vec3 zenith, glm::vec3 haze, glm::vec3 rock, glm::vec2 sun) {
    std::vector<std::array<float, ridges>> lines(width);
    const auto across = [](int column) { return (column - width / 2.0f) / height; };
    for (int column = 0; column < width; ++column) {
        for (int ridge = 0; ridge < ridges; ++ridge) {
            lines[column][ridge] = ridge_line(ridge, across(column));
        }
    }
    Image card{width, height, std::vector<Rgba>(size_t{width} * height)};
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column) {
            const glm::vec2 at(across(column), static_cast<float>(row) / height);
            const float from_sun = glm::distance(at, sun);
            glm::vec3 color = glm::mix(zenith, haze, 2 * at.y) + haze * (0.02f / (0.04f + from_sun * from_sun));
            color = glm::mix(glm::min(color, 1.0f), glm::vec3(1, 0.97f, 0.86f), cover(sun_radius - from_sun));
            for (int ridge = 0; ridge < ridges && at.y > lines[column][ridge] - 0.2f; ++ridge) {
                const float depth = at.y - lines[column][ridge];
                const float nearness = (ridge + 2.0f) / (ridges + 1) * (0.55f + 0.45f / (1 + 200 * depth * depth));
                color = glm::mix(color, glm::mix(glm::mix(haze, zenith, nearness), rock, nearness), cover(depth));
            }
            const glm::ivec3 levels(color * 255.0f + 0.5f);
            card.at(column, row) = {uint8_t(levels.r), uint8_t(levels.g), uint8_t(levels.b), 255};
        }
    }
    return card;
}

} // namespace

Image test_card(bool is_second) {
    return is_second ? paint_card({0.02f, 0.04f, 0.16f}, {0.2f, 0.45f, 0.62f}, {0, 0.02f, 0.06f}, {-0.4f, 0.24f})
                     : paint_card({0.3f, 0.16f, 0.5f}, {1, 0.56f, 0.3f}, {0.06f, 0.02f, 0.16f}, {0, 0.3f});
}

} // namespace kernelarium::sketch
