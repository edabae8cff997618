#include "engine/formats/image/png_writer.hpp"

#include "engine/core/error.hpp"
#include "engine/core/progress.hpp"

#include <png.h>
#include <zlib.h>

#include <ostream>

namespace kernelarium {

namespace {

void fail(png_structp /*png*/, png_const_charp message) {
    throw Error("libpng failed: {}", message);
}

void ignore(png_structp /*png*/, png_const_charp /*warning*/) {}

struct Writer {
    ~Writer() { png_destroy_write_struct(&png, &info); }

    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, ignore);
    png_infop info = png_create_info_struct(png);
};

void append_bytes(png_structp png, png_bytep bytes, size_t count) {
    static_cast<std::ostream*>(png_get_io_ptr(png))
        ->write(reinterpret_cast<const char*>(bytes), static_cast<std::streamsize>(count));
}

void add_text(const Writer& writer, std::string keyword, std::string words) {
    const png_text text{.compression = PNG_ITXT_COMPRESSION_NONE, .key = keyword.data(), .text = words.data()};
    png_set_text(writer.png, writer.info, &text, 1);
}

} // namespace

void write_png(const Path& path, const PngPixels& pixels, std::string_view preset) {
    const bool has_four_bytes = pixels.kind != PngPixels::Kind::levels;
    const size_t row_bytes = static_cast<size_t>(pixels.width) * (has_four_bytes ? 4 : 2);
    const size_t rows = pixels.bytes.size() / row_bytes;
    write_file(path, [&](std::ostream& stream) {
        const Writer writer;
        png_set_write_fn(writer.png, &stream, append_bytes, [](png_structp /*png*/) {});
        png_set_IHDR(writer.png, writer.info, pixels.width, rows, has_four_bytes ? 8 : 16,
                     has_four_bytes ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        if (pixels.kind == PngPixels::Kind::srgb_with_alpha) {
            png_set_sRGB(writer.png, writer.info, PNG_sRGB_INTENT_PERCEPTUAL);
        }
        add_text(writer, std::string(png_software_keyword), std::string(png_software));
        if (!preset.empty()) {
            add_text(writer, std::string(png_preset_keyword), std::string(preset));
        }
        // Neither terrain nor a dithered picture has repeats to search for. Predicting each sample makes them small.
        png_set_filter(writer.png, 0, PNG_FILTER_PAETH);
        png_set_compression_strategy(writer.png, Z_RLE);
        png_write_info(writer.png, writer.info);
        png_set_swap(writer.png);
        const std::string activity = describe_writing(path);
        for (size_t row = 0; row < rows; ++row) {
            checkpoint(activity, static_cast<double>(row) / rows);
            png_write_row(writer.png, reinterpret_cast<png_const_bytep>(&pixels.bytes[row * row_bytes]));
        }
        png_write_end(writer.png, writer.info);
    });
}

} // namespace kernelarium
