#include "engine/formats/image.hpp"

#include "engine/core/error.hpp"
#include "engine/formats/png_reader.hpp"

#include <png.h>
#include <stb_image.h>

#include <algorithm>
#include <memory>

namespace kernelarium {

namespace {

constexpr size_t most_pixels_packed_tightly = 1920 * 1080;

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

void write_png(const Path& path, const Image& image, std::string_view /*preset*/) {
    png_image header{.version = PNG_IMAGE_VERSION,
                     .width = static_cast<png_uint_32>(image.width),
                     .height = static_cast<png_uint_32>(image.height),
                     .format = PNG_FORMAT_RGBA,
                     .flags = image.pixels.size() > most_pixels_packed_tightly ? PNG_IMAGE_FLAG_FAST : 0U};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&header, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr) == 0) {
        throw Error("cannot write {}: {}", path.string(), header.message);
    }
    write_file(path, std::string_view(bytes).substr(0, size));
}

} // namespace kernelarium
