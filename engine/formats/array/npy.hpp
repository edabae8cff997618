#pragma once

#include "engine/platform/files.hpp"

#include <span>
#include <vector>

namespace kernelarium {

/// A type of number, as NumPy spells it: 'f', 'i' or 'u', and a size.
struct NumberType {
    bool operator==(const NumberType&) const = default;

    /// The number at `place`. A long double holds every one exactly.
    long double read(const std::byte* place) const;
    /// With as many digits as tell it from its neighbours.
    std::string describe(const std::byte* place) const;

    char kind;
    size_t bytes;
};

/// The numbers of a .npy file in C's order, as `wanted`. Throws InputError unless it has `count` of them, and if one
/// does not fit a type of whole numbers exactly. `name` is for messages.
std::vector<std::byte> parse_npy(std::string_view name, std::string_view file, NumberType wanted, size_t count);
std::vector<std::byte> read_npy(const Path& path, NumberType wanted, size_t count);

void write_npy(const Path& path, NumberType type, const std::vector<size_t>& shape, std::span<const std::byte> numbers);

} // namespace kernelarium
