#include "engine/formats/array/npy.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <ostream>

namespace kernelarium {

namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";
constexpr size_t most_npy_header_bytes = 1 << 16;

/// Calls `function` with a zero of that type. False if there is none.
bool with_number_type(NumberType type, const auto& function) {
    const auto offer = [&]<typename Number>(Number zero) {
        const char kind = std::is_floating_point_v<Number> ? 'f' : std::is_signed_v<Number> ? 'i' : 'u';
        return type == NumberType{kind, sizeof(Number)} && (function(zero), true);
    };
    return offer(float{}) || offer(double{}) || offer(int32_t{}) || offer(uint32_t{}) || offer(int64_t{}) ||
           offer(uint64_t{}) || offer(int16_t{}) || offer(uint16_t{}) || offer(int8_t{}) || offer(uint8_t{});
}

struct NpyHeader {
    NpyHeader(std::string_view name, std::string_view file) {
        const size_t length_bytes = file.size() > 6 && file[6] == 1 ? 2 : 4;
        if (!file.starts_with(npy_magic) || file.size() < 8 + length_bytes) {
            throw InputError("{} is not a NumPy file. Write it with numpy.save", name);
        }
        uint32_t length = 0;
        std::memcpy(&length, &file[8], length_bytes);
        text = file.substr(8 + length_bytes, length);
        numbers = file.substr(8 + length_bytes + text.size());

        const std::string_view spelling = value_of("descr", "'\"", "'\"");
        if (spelling.size() > 2) {
            type = {spelling[1] == 'b' ? 'u' : spelling[1], parse_number<size_t>(spelling.substr(2)).value_or(0)};
        }
        if (!with_number_type(type, [](auto) {})) {
            throw InputError("{} holds '{}'. Save whole numbers, float32 or float64", name, spelling);
        }
        is_big_endian = spelling[0] == '>';
        is_in_columns = trim(value_of("fortran_order", ":", ",}")) == "True";
        for (const std::string_view side : split(value_of("shape", "(", ")"), ',')) {
            if (!side.empty()) {
                count *= static_cast<double>(shape.emplace_back(parse_number<size_t>(side).value_or(0)));
            }
        }
    }

    /// From the first of `opens` after the key's own quote, to one of `closes`.
    std::string_view value_of(std::string_view key, const char* opens, const char* closes) const {
        const size_t open = text.find_first_of(opens, std::min(text.find(key), text.size()) + key.size() + 1);
        return open == std::string_view::npos ? ""
                                              : text.substr(open + 1, text.find_first_of(closes, open + 1) - open - 1);
    }

    /// Where the file has the number that C's order has at `index`.
    size_t place_of(size_t index) const {
        size_t place = 0;
        for (auto side = shape.rbegin(); is_in_columns && side != shape.rend(); index /= *side++) {
            place = place * *side + index % *side;
        }
        return is_in_columns ? place : index;
    }

    std::string_view text;
    std::string_view numbers;
    NumberType type{};
    bool is_big_endian = false;
    bool is_in_columns = false;
    std::vector<size_t> shape;
    double count = 1;
};

} // namespace

long double NumberType::read(const std::byte* place) const {
    long double value = 0;
    with_number_type(*this, [&](auto number) {
        std::memcpy(&number, place, sizeof(number));
        value = number; // NOLINT(bugprone-signed-char-misuse): it is a number, and no character.
    });
    return value;
}

std::string NumberType::describe(const std::byte* place) const {
    std::string text;
    with_number_type(*this, [&](auto zero) { text = fmt::format("{}", +static_cast<decltype(zero)>(read(place))); });
    return text;
}

std::vector<std::byte> parse_npy(std::string_view name, std::string_view file, NumberType wanted, size_t count) {
    const NpyHeader header(name, file);
    if (header.count != static_cast<double>(count)) {
        throw InputError("{} has {} numbers, and the buffer has {}", name, header.count, count);
    }
    if (header.numbers.size() / header.type.bytes < count) {
        throw InputError("{} is cut short", name);
    }
    const auto numbers = std::as_bytes(std::span(header.numbers));
    if (header.type == wanted && !header.is_big_endian && !header.is_in_columns) {
        return {numbers.begin(), numbers.begin() + static_cast<ptrdiff_t>(count * wanted.bytes)};
    }
    std::vector<std::byte> result(count * wanted.bytes);
    with_number_type(wanted, [&]<typename Number>(Number) {
        for (size_t index = 0; index < count; ++index) {
            std::array<std::byte, sizeof(double)> bytes{};
            const auto stored = numbers.subspan(header.place_of(index) * header.type.bytes, header.type.bytes);
            header.is_big_endian ? std::reverse_copy(stored.begin(), stored.end(), bytes.begin())
                                 : std::copy(stored.begin(), stored.end(), bytes.begin());
            const long double value = header.type.read(bytes.data());
            using Limits = std::numeric_limits<Number>;
            const bool is_outside = value < Limits::lowest() || value > Limits::max();
            if (Limits::is_integer ? is_outside || value != std::floor(value) : is_outside && std::isfinite(value)) {
                throw InputError("{} has {} at index {}, which does not fit the buffer's type", name,
                                 static_cast<double>(value), index);
            }
            const auto number = static_cast<Number>(value);
            std::memcpy(&result[index * sizeof(number)], &number, sizeof(number));
        }
    });
    return result;
}

std::vector<std::byte> read_npy(const Path& path, NumberType wanted, size_t count) {
    const size_t most_bytes = count * sizeof(double) + most_npy_header_bytes;
    if (size_of_file(path) > most_bytes) {
        throw InputError("{} has more numbers than the buffer's {}", path.string(), count);
    }
    return parse_npy(path.string(), read_file(path, most_bytes), wanted, count);
}

void write_npy(const Path& path, NumberType type, const std::vector<size_t>& shape,
               std::span<const std::byte> numbers) {
    std::string header = fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({},), }}",
                                     type.bytes > 1 ? '<' : '|', type.kind, type.bytes, fmt::join(shape, ", "));
    header += std::string(63 - (10 + header.size()) % 64, ' ') + '\n'; // The numbers start at a multiple of 64.
    write_file(path, [&](std::ostream& out) {
        out << npy_magic << '\1' << '\0' << static_cast<char>(header.size() % 256)
            << static_cast<char>(header.size() / 256) << header;
        out.write(reinterpret_cast<const char*>(numbers.data()), std::ssize(numbers));
    });
}

} // namespace kernelarium
