#pragma once

#include "engine/core/files.hpp"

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
    void flip();

    bool operator==(const Image&) const = default;
};

/// A PNG or JPEG file. Throws InputError if it is neither, is damaged or is too large.
Image read_image(const Path& path);

void write_png(const Path& path, const Image& image);

} // namespace kernelarium
