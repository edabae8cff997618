#pragma once

#include "engine/formats/image/image_file.hpp"

#include <glm/vec2.hpp>
#include <png.h>

#include <fstream>

namespace kernelarium {

/// Reads a row at a time, so it can be cancelled, and takes only the memory that the file really fills.
/// Every call throws InputError if the file is damaged.
class PngReader {
public:
    static bool is_png(const Path& path);

    /// Reads only the header.
    explicit PngReader(const Path& path);

    glm::ivec2 size() const;
    bool has_color() const;
    /// Empty if there is none under this keyword before the pixels.
    std::string text(std::string_view keyword) const;

    /// Call one of these, once.
    std::vector<Rgba> read_pixels();
    /// From 0 to 65535, without opacity: three for each pixel if it has_color(), or else one.
    std::vector<uint16_t> read_levels();

private:
    struct Handles {
        ~Handles() { png_destroy_read_struct(&png, &info, nullptr); }

        png_structp png = nullptr;
        png_infop info = nullptr;
    };

    template <typename Value>
    std::vector<Value> read_rows();
    static void supply(png_structp png, png_bytep bytes, size_t count);
    static void fail(png_structp png, png_const_charp message);

    Path path_;
    std::ifstream stream_;
    size_t allowed_bytes_ = SIZE_MAX; ///< How much more of the file the present row may take.
    Handles handles_;
};

} // namespace kernelarium
