#pragma once

// Reading the bulk of a large file, with progress.

#include "engine/core/error.hpp"
#include "engine/core/progress.hpp"
#include "engine/platform/files.hpp"

#include <cstring>
#include <fstream>
#include <vector>

namespace kernelarium {

inline void reading_checkpoint(const Path& path, size_t done, size_t total) {
    checkpoint("Reading " + path.filename().string(), static_cast<double>(done) / static_cast<double>(total));
}

/// The next `count` values, as they lie in the file.
template <typename Value>
std::vector<Value> read_values(std::istream& stream, const Path& path, size_t count) {
    constexpr size_t piece = 1 << 20;
    std::vector<Value> values;
    values.reserve(count);
    for (size_t done = 0; done < count; done = values.size()) {
        reading_checkpoint(path, done, count);
        values.resize(std::min(done + piece, count));
        if (!stream.read(reinterpret_cast<char*>(&values[done]), (values.size() - done) * sizeof(Value))) {
            throw InputError("cannot read {}: {}", path.string(), std::strerror(errno));
        }
    }
    return values;
}

} // namespace kernelarium
