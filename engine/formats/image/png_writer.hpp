#pragma once

#include "engine/platform/files.hpp"

#include <cstdint>
#include <span>

namespace kernelarium {

constexpr std::string_view png_preset_keyword = "Kernelarium preset";
constexpr std::string_view png_software_keyword = "Software";
constexpr std::string_view png_software = "Kernelarium";

/// Rows of samples, top row first.
struct PngPixels {
    enum class Kind {
        srgb_with_alpha, ///< Four bytes.
        four_numbers,    ///< Four bytes, such as a normal's, marked as no colour space.
        levels,          ///< One uint16_t, marked as no colour space, so that no program converts it.
    };

    Kind kind;
    int width;
    std::span<const std::byte> bytes;
};

/// `preset` is stored in the file as text, if there is one.
void write_png(const Path& path, const PngPixels& pixels, std::string_view preset = {});

} // namespace kernelarium
