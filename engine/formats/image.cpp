#include "engine/formats/image.hpp"

#include "engine/core/error.hpp"
#include "engine/formats/png_reader.hpp"
#include "engine/formats/png_writer.hpp"

#include <stb_image.h>

#include <algorithm>
#include <memory>

namespace kernelarium {

namespace {

void require_usable_size(const Path& path, int width, int height) {
    if (std::max(width, height) > Image::max_side) {
        throw InputError("{} is {}x{}, and the limit is {} a side", path.string(), width, height, Image::max_side);
    }
}

} // namespace

void Image::flip() {
    for (int y = 0; y < height / 2; ++y) {
        std::swap_ranges(&at(0, y), &at(0, y) + width, &at(0, height - 1 - y));
    }
}

Image read_image(const Path& path) {
    if (PngReader::is_png(path)) {
        PngReader png(path);
        require_usable_size(path, png.size().x, png.size().y);
        return {png.size().x, png.size().y, png.read_pixels()};
    }
    Image image;
    int channels = 0;
    if (stbi_info(path.c_str(), &image.width, &image.height, &channels) == 0) {
        throw InputError("{} is not a PNG or JPEG picture", path.string());
    }
    require_usable_size(path, image.width, image.height);
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
        stbi_load(path.c_str(), &image.width, &image.height, &channels, sizeof(Rgba)), stbi_image_free);
    if (!decoded) {
        throw InputError("{} is damaged: {}", path.string(), stbi_failure_reason());
    }
    const auto* first = reinterpret_cast<const Rgba*>(decoded.get());
    image.pixels.assign(first, first + static_cast<size_t>(image.width) * image.height);
    return image;
}

std::string read_png_preset(const Path& path) {
    return PngReader::is_png(path) ? PngReader(path).text(png_preset_keyword) : "";
}

void write_png(const Path& path, const Image& image, std::string_view preset) {
    write_png(path, PngPixels{PngPixels::Kind::srgb_with_alpha, image.width, std::as_bytes(std::span(image.pixels))},
              preset);
}

} // namespace kernelarium
