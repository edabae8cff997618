#include "engine/formats/image.hpp"

#include "engine/core/error.hpp"

#include <png.h>
#include <stb_image.h>

#include <algorithm>
#include <memory>

namespace kernelarium {

namespace {

constexpr size_t max_image_file_bytes = 1 << 30;
constexpr size_t most_pixels_packed_tightly = 1920 * 1080;

} // namespace

void Image::flip() {
    for (int y = 0; y < height / 2; ++y) {
        std::swap_ranges(&at(0, y), &at(0, y) + width, &at(0, height - 1 - y));
    }
}

Image read_image(const Path& path) {
    const std::string file = read_file(path, max_image_file_bytes);
    const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
    const int length = static_cast<int>(file.size());
    Image image;
    int channels = 0;
    if (stbi_info_from_memory(bytes, length, &image.width, &image.height, &channels) == 0) {
        throw InputError("{} is not a PNG or JPEG picture", path.string());
    }
    if (image.width > Image::max_side || image.height > Image::max_side) {
        throw InputError("{} is {}x{}, and the limit is {} a side", path.string(), image.width, image.height,
                         Image::max_side);
    }
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
        stbi_load_from_memory(bytes, length, &image.width, &image.height, &channels, sizeof(Rgba)), stbi_image_free);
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
