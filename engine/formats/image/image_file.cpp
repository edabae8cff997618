#include "engine/formats/image/image_file.hpp"

#include "engine/core/error.hpp"
#include "engine/formats/image/png_reader.hpp"
#include "engine/formats/image/png_writer.hpp"

#include <libexif/exif-data.h>
#include <stb_image.h>

#include <algorithm>
#include <memory>

namespace kernelarium {

namespace {

/// How a camera's EXIF data says that its picture lies: 1 is upright, and 2 to 8 are its mirrorings and turns.
int orientation_of(const Path& path) {
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(exif_data_new_from_file(path.c_str()),
                                                                     exif_data_unref);
    const ExifEntry* entry = exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    const bool is_sound = entry != nullptr && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort);
    return is_sound ? exif_get_short(entry->data, exif_data_get_byte_order(exif.get())) : 1;
}

Image upright(const Rgba* stored, int width, int height, int orientation) {
    const auto is_one_of = [orientation](std::initializer_list<int> some) {
        return std::ranges::count(some, orientation) > 0;
    };
    const bool runs_leftwards = is_one_of({2, 3, 7, 8});
    const bool runs_upwards = is_one_of({3, 4, 6, 7});
    const bool is_sideways = is_one_of({5, 6, 7, 8});
    Image image{is_sideways ? height : width, is_sideways ? width : height,
                std::vector<Rgba>(static_cast<size_t>(width) * height)};
    for (int row = 0; row < height; ++row) {
        const int y = runs_upwards ? height - 1 - row : row;
        for (int column = 0; column < width; ++column) {
            const int x = runs_leftwards ? width - 1 - column : column;
            (is_sideways ? image.at(y, x) : image.at(x, y)) = *stored++;
        }
    }
    return image;
}

} // namespace

void require_readable_image(const Path& path) {
    glm::ivec2 size{0};
    if (PngReader::is_png(path)) {
        size = PngReader(path).size();
    } else if (stbi_info(path.c_str(), &size.x, &size.y, nullptr) == 0) {
        throw InputError("{} is not a PNG or JPEG picture", path.string());
    }
    if (std::max(size.x, size.y) > Image::max_side) {
        throw InputError("{} is {}x{}, and the limit is {} a side", path.string(), size.x, size.y, Image::max_side);
    }
}

Image read_image(const Path& path) {
    require_readable_image(path);
    if (PngReader::is_png(path)) {
        PngReader png(path);
        return {png.size().x, png.size().y, png.read_pixels()};
    }
    glm::ivec2 size{0};
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
        stbi_load(path.c_str(), &size.x, &size.y, nullptr, sizeof(Rgba)), stbi_image_free);
    if (!decoded) {
        throw InputError("{} is damaged: {}", path.string(), stbi_failure_reason());
    }
    return upright(reinterpret_cast<const Rgba*>(decoded.get()), size.x, size.y, orientation_of(path));
}

std::string read_png_preset(const Path& path) {
    return PngReader::is_png(path) ? PngReader(path).text(png_preset_keyword) : "";
}

void write_png(const Path& path, const Image& image, std::string_view preset) {
    write_png(path, PngPixels{PngPixels::Kind::srgb_with_alpha, image.width, std::as_bytes(std::span(image.pixels))},
              preset);
}

void write_png_of_numbers(const Path& path, const Image& image) {
    write_png(path, PngPixels{PngPixels::Kind::four_numbers, image.width, std::as_bytes(std::span(image.pixels))});
}

bool is_own_png(const Path& path) {
    return PngReader::is_png(path) && PngReader(path).text(png_software_keyword) == png_software;
}

} // namespace kernelarium
