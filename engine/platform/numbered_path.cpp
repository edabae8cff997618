#include "engine/platform/files.hpp"

#include "engine/core/text.hpp"

#include <fmt/core.h>

#include <regex>

namespace kernelarium {

std::optional<Path> numbered_path(const Path& pattern, int64_t frame) {
    static const std::regex number("%(0?[0-9]?)d|##+"); // A single # is an ordinary letter: "take #2.ply".
    const std::string name = pattern.filename();
    std::smatch match;
    if (name.empty() || !std::regex_search(name, match, number)) {
        return std::nullopt;
    }
    const auto digits = match[1].matched ? parse_number<int>(match.str(1)).value_or(0) : match.length();
    return pattern.parent_path() / fmt::format("{}{:0{}}{}", match.prefix().str(), frame, digits, match.suffix().str());
}

} // namespace kernelarium
