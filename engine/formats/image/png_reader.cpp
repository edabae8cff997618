#include "engine/formats/image/png_reader.hpp"

#include "engine/platform/input_file.hpp"

#include <algorithm>
#include <array>

namespace kernelarium {

namespace {

constexpr size_t spare_bytes_for_row = 1 << 16;
constexpr png_uint_32 most_texts = 8; ///< Each may unpack to 8 MB.

} // namespace

bool PngReader::is_png(const Path& path) {
    std::array<png_byte, 8> start{};
    open_for_reading(path).read(reinterpret_cast<char*>(start.data()), start.size());
    return png_sig_cmp(start.data(), 0, start.size()) == 0;
}

PngReader::PngReader(const Path& path) : path_(path), stream_(open_for_reading(path)) {
    auto& [png, info] = handles_;
    png = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp /*warning*/) {});
    info = png_create_info_struct(png);
    png_set_read_fn(png, this, supply);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);            // The caller has its own.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1); // Profiles and the like stay packed.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, reinterpret_cast<png_const_bytep>("iTXt"), 1);
    png_set_chunk_cache_max(png, most_texts);
    png_read_info(png, info);
}

glm::ivec2 PngReader::size() const {
    return {png_get_image_width(handles_.png, handles_.info), png_get_image_height(handles_.png, handles_.info)};
}

std::string PngReader::text(std::string_view keyword) const {
    png_textp texts = nullptr;
    const int count = png_get_text(handles_.png, handles_.info, &texts, nullptr);
    const png_text* found =
        std::find_if(texts, texts + count, [&](const png_text& each) { return each.key == keyword; });
    return found != texts + count ? found->text : "";
}

bool PngReader::has_color() const {
    return (png_get_color_type(handles_.png, handles_.info) & PNG_COLOR_MASK_COLOR) != 0;
}

template <typename Value>
std::vector<Value> PngReader::read_rows() {
    auto& [png, info] = handles_;
    const size_t stored_row_bytes = png_get_rowbytes(png, info);
    const size_t passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const size_t width = png_get_rowbytes(png, info) / sizeof(Value);
    const size_t height = size().y;
    std::vector<Value> values;
    values.reserve(width * height);
    for (size_t row = 0; row < passes * height; ++row) {
        reading_checkpoint(path_, row, passes * height);
        values.resize(std::min(row + 1, height) * width);
        // After the last row, libpng would unpack whatever is left, however much that is.
        allowed_bytes_ = 2 * stored_row_bytes + spare_bytes_for_row;
        png_read_row(png, reinterpret_cast<png_bytep>(&values[row % height * width]), nullptr);
    }
    return values;
}

std::vector<Rgba> PngReader::read_pixels() {
    png_set_expand(handles_.png);
    png_set_strip_16(handles_.png);
    png_set_gray_to_rgb(handles_.png);
    png_set_add_alpha(handles_.png, 255, PNG_FILLER_AFTER);
    return read_rows<Rgba>();
}

std::vector<uint16_t> PngReader::read_levels() {
    png_set_expand_16(handles_.png);
    png_set_strip_alpha(handles_.png);
    png_set_swap(handles_.png);
    return read_rows<uint16_t>();
}

void PngReader::supply(png_structp png, png_bytep bytes, size_t count) {
    PngReader& reader = *static_cast<PngReader*>(png_get_io_ptr(png));
    if (count > reader.allowed_bytes_) {
        fail(png, "it holds far more data than its size needs");
    }
    reader.allowed_bytes_ -= count;
    if (!reader.stream_.read(reinterpret_cast<char*>(bytes), static_cast<std::streamsize>(count))) {
        fail(png, "it is cut short");
    }
}

void PngReader::fail(png_structp png, png_const_charp message) {
    throw InputError("{} is damaged: {}", static_cast<PngReader*>(png_get_error_ptr(png))->path_.string(), message);
}

} // namespace kernelarium
