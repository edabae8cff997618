#pragma once

#include "engine/core/files.hpp"

#include <cstdint>
#include <vector>

namespace kernelarium {

struct Rgba {
    uint8_t r, g, b, a;

    bool operator==(const Rgba&) const = default;
};

/// Kernels store the square root of a colour's light, and files hold sRGB.
Rgba root_to_srgb(Rgba root);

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

/// A PNG or JPEG file, turned as the camera was held. Throws InputError if it is neither, is damaged or is too large.
Image read_image(const Path& path);
/// Throws the same, as far as the file's header can tell.
void require_readable_image(const Path& path);

/// `preset` is stored in the file as text, if there is one.
void write_png(const Path& path, const Image& image, std::string_view preset = {});
/// That text. Empty if the file has none, or is no PNG.
std::string read_png_preset(const Path& path);

} // namespace kernelarium
