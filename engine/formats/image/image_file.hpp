#pragma once

#include "engine/core/image.hpp"
#include "engine/platform/files.hpp"

namespace kernelarium {

/// A PNG or JPEG file, turned as the camera was held. Throws InputError if it is neither, is damaged or is too large.
Image read_image(const Path& path);
/// Throws the same, as far as the file's header can tell.
void require_readable_image(const Path& path);

/// `preset` is stored in the file as text, if there is one.
void write_png(const Path& path, const Image& image, std::string_view preset = {});
/// That text. Empty if the file has none, or is no PNG.
std::string read_png_preset(const Path& path);

/// For a picture whose channels are numbers, which no program should convert as colours.
void write_png_of_numbers(const Path& path, const Image& image);
/// Whether this program wrote the file.
bool is_own_png(const Path& path);

} // namespace kernelarium
