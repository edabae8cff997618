#include "engine/formats/volume/volume_file.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/input_file.hpp"
#include "engine/platform/numbered_path.hpp"

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <zlib.h>

#include <algorithm>
#include <memory>
#include <utility>

namespace kernelarium {

namespace {

constexpr size_t max_header_bytes = 1 << 20;
constexpr size_t max_surplus_bytes = 64 << 20; // Of what must be unpacked only to be thrown away.
constexpr size_t chunk_bytes = 1 << 17;
constexpr size_t best_deflate_ratio = 1032;
constexpr double shortest_step = 1e-12;
constexpr double farthest = 1e12;

[[noreturn]] void refuse_short(const Path& file, size_t found, size_t needed) {
    throw InputError("{} is too short: it holds {} bytes of samples, and its sizes and type need {}", file.string(),
                     found, needed);
}

void require_small_surplus(const Path& file, size_t bytes) {
    if (bytes > max_surplus_bytes) {
        throw InputError("{} holds more than the limit of {} besides the samples that its sizes and type need",
                         file.string(), describe_bytes(max_surplus_bytes));
    }
}

std::vector<std::byte> read_plain(std::istream& stream, const Payload& payload, size_t left, size_t needed) {
    const size_t skipped = payload.skipped_bytes == Payload::at_the_end
                               ? left - std::min(left, needed)
                               : std::min(left, static_cast<size_t>(payload.skipped_bytes));
    if (left - skipped < needed) {
        refuse_short(payload.file, left - skipped, needed);
    }
    stream.seekg(static_cast<std::streamoff>(skipped), std::ios::cur);
    return read_values<std::byte>(stream, payload.file, needed);
}

/// Reads on to the end of the stream that holds the last sample, since its checksum is there.
std::vector<std::byte> read_compressed(std::istream& stream, const Payload& payload, size_t left, size_t needed) {
    if (needed / best_deflate_ratio > left) {
        throw InputError("{} is too short: {} compressed bytes cannot hold the {} that its sizes and type need",
                         payload.file.string(), left, describe_bytes(static_cast<double>(needed)));
    }
    if (payload.skipped_bytes == Payload::at_the_end) {
        throw InputError("{}: a byte skip of -1 works only for data that is not compressed", payload.file.string());
    }
    z_stream zip{};
    inflateInit2(&zip, MAX_WBITS + 32); // 32 accepts both gzip's and zlib's wrapping.
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> ending(&zip, inflateEnd);
    std::vector<char> input(chunk_bytes);
    std::vector<std::byte> output(chunk_bytes);
    std::vector<std::byte> bytes;
    bytes.reserve(needed);
    auto to_skip = static_cast<size_t>(payload.skipped_bytes);
    size_t unpacked = 0;

    for (int status = Z_OK; status != Z_STREAM_END || bytes.size() < needed;) {
        if (status == Z_STREAM_END) { // Parallel compressors write several streams in a row.
            inflateReset(&zip);
        }
        if (zip.avail_in == 0) {
            zip.next_in = reinterpret_cast<Bytef*>(input.data());
            zip.avail_in = static_cast<uInt>(stream.read(input.data(), chunk_bytes).gcount());
        }
        zip.next_out = reinterpret_cast<Bytef*>(output.data());
        zip.avail_out = chunk_bytes;
        status = inflate(&zip, Z_NO_FLUSH);
        if (status == Z_BUF_ERROR && bytes.size() < needed) {
            refuse_short(payload.file, bytes.size(), needed);
        }
        if (status != Z_OK && status != Z_STREAM_END) {
            throw InputError("the compressed samples in {} are damaged: {}", payload.file.string(),
                             zip.msg != nullptr ? zip.msg : "their end is missing");
        }
        const size_t made = chunk_bytes - zip.avail_out;
        const size_t skipped = std::min(made, to_skip);
        to_skip -= skipped;
        const std::byte* first = output.data() + skipped;
        bytes.insert(bytes.end(), first, first + std::min(made - skipped, needed - bytes.size()));
        unpacked += made;
        require_small_surplus(payload.file, unpacked - bytes.size());
        reading_checkpoint(payload.file, bytes.size(), needed);
    }
    return bytes;
}

/// Calls `work(first, last)` for consecutive ranges of samples.
void convert_in_pieces(const Volume& volume, const auto& work) {
    constexpr size_t piece = 1 << 22;
    for (size_t first = 0; first < volume.count(); first += piece) {
        checkpoint("Converting the samples", static_cast<double>(first) / static_cast<double>(volume.count()));
        work(first, std::min(first + piece, volume.count()));
    }
}

void swap_bytes(Volume& volume) {
    with_sample_type(volume.type, [&](auto zero) {
        convert_in_pieces(volume, [bytes = volume.samples.data()](size_t first, size_t last) {
            for (size_t i = first; i < last; ++i) {
                std::reverse(bytes + i * sizeof(zero), bytes + (i + 1) * sizeof(zero));
            }
        });
    });
}

void narrow_doubles(Volume& volume) {
    const auto* doubles = reinterpret_cast<const double*>(volume.samples.data());
    std::vector<std::byte> narrow;
    narrow.reserve(volume.count() * sizeof(float));
    convert_in_pieces(volume, [&](size_t first, size_t last) {
        narrow.resize(last * sizeof(float));
        std::copy(doubles + first, doubles + last, reinterpret_cast<float*>(narrow.data()) + first);
    });
    volume.samples = std::move(narrow);
    volume.type = SampleType::float32;
}

void require_sound_axes(const Path& header, const glm::dmat4& to_world) {
    glm::dmat3 directions;
    for (int axis = 0; axis < 3; ++axis) {
        const double step = glm::length(glm::dvec3(to_world[axis]));
        if (std::isnan(step) || step < shortest_step || step > farthest) {
            throw InputError("{} spaces its samples {} apart along axis {}. That must be from {} to {}",
                             header.string(), step, axis + 1, shortest_step, farthest);
        }
        directions[axis] = glm::dvec3(to_world[axis]) / step;
    }
    if (std::abs(glm::determinant(directions)) < 1e-4) {
        throw InputError("the three axes of {} lie in one plane", header.string());
    }
    if (!(glm::length(glm::dvec3(to_world[3])) <= farthest)) {
        throw InputError("the origin of {} must be a point within {} of zero", header.string(), farthest);
    }
}

/// There, floats are over 1/1000 of a step apart.
bool is_too_far_for_floats(const Volume& volume) {
    const glm::dmat4& axes = volume.to_world;
    const double step = std::min({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
    return glm::length(glm::dvec3(axes[3])) * std::numeric_limits<float>::epsilon() > step / 1000;
}

} // namespace

HeaderLines::HeaderLines(const Path& path) : path_(path), text_(std::min(size_of_file(path), max_header_bytes), '\0') {
    open_for_reading(path).read(text_.data(), static_cast<std::streamsize>(text_.size()));
    offset_ = text_.size() - without_byte_order_mark(text_).size();
}

bool HeaderLines::next(std::string_view& line) {
    const size_t end = std::min(text_.find_first_of("\r\n", offset_), text_.size());
    if (end == max_header_bytes) {
        throw InputError("{} does not start with a volume's header, which has a limit of {}", path_.string(),
                         describe_bytes(max_header_bytes));
    }
    line = trim(std::string_view(text_).substr(offset_, end - offset_));
    const size_t line_end_bytes = text_.compare(end, 2, "\r\n") == 0 ? 2 : 1;
    return std::exchange(offset_, std::min(end + line_end_bytes, text_.size())) < text_.size();
}

Path data_file_beside(const Path& header, std::string_view name) {
    std::string portable(name);
    std::ranges::replace(portable, '\\', '/');
    const Path file = header.parent_path() / portable;
    if (std::error_code ignored; !std::filesystem::exists(file, ignored)) {
        throw InputError("{} keeps its samples in {}, which is missing", header.string(), file.string());
    }
    return file.lexically_normal();
}

void require_one_data_file(const Path& header, std::string_view name) {
    const bool is_list = name == "LIST" || name.starts_with("LIST ");
    const bool is_pattern = NumberedPath::from(name.substr(0, 255)).has_value();
    if (std::error_code ignored;
        (is_list || is_pattern) && !std::filesystem::exists(header.parent_path() / name, ignored)) {
        throw InputError("{} spreads its samples over several files. Save it as one", header.string());
    }
}

void refuse_sample_type(const Path& header, std::string_view name) {
    throw InputError("{} holds samples of type {}. Save it with 8, 16 or 32-bit integers, or with floats",
                     header.string(), name);
}

size_t checked_bytes(const Path& header, const VolumeLayout& layout) {
    const glm::i64vec3 size = layout.size;
    if (std::min({size.x, size.y, size.z}) < 2 || std::max({size.x, size.y, size.z}) > Volume::max_side) {
        throw InputError("{} is said to be {}x{}x{}. Each size must be from 2 to {}", header.string(), size.x, size.y,
                         size.z, Volume::max_side);
    }
    const size_t bytes = size.x * size.y * size.z * bytes_of(layout.type);
    if (bytes > Volume::max_bytes) {
        throw InputError("{} is said to be {}x{}x{}. Those sizes make {}, and the limit is {}", header.string(), size.x,
                         size.y, size.z, describe_bytes(static_cast<double>(bytes)), describe_bytes(Volume::max_bytes));
    }
    require_sound_axes(header, layout.to_world);
    return bytes;
}

Volume read_samples(const Path& header, const VolumeLayout& layout, const Payload& payload) {
    const size_t needed = checked_bytes(header, layout);
    const size_t file_size = size_of_file(payload.file);
    std::ifstream stream = open_for_reading(payload.file);
    stream.seekg(static_cast<std::streamoff>(payload.offset));
    for (size_t line = 0; line < payload.skipped_lines && stream.good(); ++line) {
        stream.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    }
    const size_t left = stream.good() ? file_size - std::min<size_t>(file_size, stream.tellg()) : 0;

    Volume volume{layout.size,     layout.type,
                  layout.to_world, (payload.compressed ? read_compressed : read_plain)(stream, payload, left, needed),
                  layout.frame,    layout.has_spacing,
                  payload.file};
    if (is_too_far_for_floats(volume)) {
        volume.frame.origin = std::exchange(volume.to_world[3], {0, 0, 0, 1});
    }
    if (layout.big_endian) {
        swap_bytes(volume);
    }
    if (volume.type == SampleType::float64) {
        narrow_doubles(volume);
    }
    return volume;
}

Volume read_raw_volume(const Path& path, const VolumeLayout& layout) {
    const size_t needed = checked_bytes(path, layout);
    if (const size_t found = size_of_file(path); found != needed) { // With no header, a longer file means wrong sizes.
        throw InputError("{} is too {}: it holds {} bytes, and {}x{}x{} samples of {} bits need {}", path.string(),
                         found < needed ? "short" : "long", found, layout.size.x, layout.size.y, layout.size.z,
                         8 * bytes_of(layout.type), needed);
    }
    return read_samples(path, layout, {path});
}

} // namespace kernelarium
