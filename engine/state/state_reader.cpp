#include "engine/state/state_reader.hpp"

#include "engine/core/text.hpp"

#include <bit>

namespace kernelarium {

static_assert(std::endian::native == std::endian::little, "numbers are stored as they lie in memory");

StateReader::StateReader(Path path, const std::string& only)
    : path_(std::move(path)), parts_(read_zip(path_, [&](const std::string& name) {
          return only.empty() || name == only || name == index_name;
      })) {
    const auto lines = split(trim(has(index_name) ? text(index_name) : ""), '\n');
    const auto version = lines[0].starts_with("format ") ? parse_number<int>(lines[0].substr(7)) : std::nullopt;
    if (!version) {
        throw InputError("{} is damaged, or is no scene: it has no {} with a format", path_.string(), index_name);
    }
    if (*version > format_version) {
        throw InputError("{} has format {}, and this release reads up to {}. Upgrade Kernelarium", path_.string(),
                         *version, format_version);
    }
    // No checksum covers the names, and some parts are optional.
    for (const std::string_view name : std::span(lines).subspan(1)) {
        if (only.empty() && !has(std::string(name))) {
            throw InputError("{} is damaged: its part {} is missing", path_.string(), name);
        }
    }
}

std::string_view StateReader::text(const std::string& name) const {
    require(has(name), name);
    const std::vector<std::byte>& bytes = parts_.at(name);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void StateReader::require(bool makes_sense, const std::string& name) const {
    if (!makes_sense) {
        throw InputError("{} is damaged, or was saved with other code: its part {} {}", path_.string(), name,
                         has(name) ? "does not fit the scene" : "is missing");
    }
}

} // namespace kernelarium
