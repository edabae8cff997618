#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace kernelarium {

struct Rgba {
    uint8_t r, g, b, a;

    bool operator==(const Rgba&) const = default;
};

/// An 8-bit sRGB picture, top row first.
struct Image {
    static constexpr int max_side = 16384;

    int width = 0;
    int height = 0;
    std::vector<Rgba> pixels;

    Rgba& at(int x, int y) { return pixels[static_cast<size_t>(y) * width + x]; }
    const Rgba& at(int x, int y) const { return pixels[static_cast<size_t>(y) * width + x]; }

    /// Turns it upside down, since GL's first row is the bottom one.
    void flip() {
        for (int y = 0; y < height / 2; ++y) {
            std::swap_ranges(&at(0, y), &at(0, y) + width, &at(0, height - 1 - y));
        }
    }

    bool operator==(const Image&) const = default;
};

} // namespace kernelarium
