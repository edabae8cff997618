#include "engine/platform/numbered_path.hpp"

#include "engine/core/text.hpp"

#include <fmt/core.h>

#include <regex>

namespace kernelarium {

std::optional<NumberedPath> NumberedPath::from(const Path& path) {
    // "take #2.ply" and "100%done.rle" are ordinary names.
    static const std::regex number("%(0[0-9]{1,2})d|%([0-9]?)d(?![A-Za-z0-9])|##+");
    const std::string name = path.filename();
    std::smatch match;
    if (!std::regex_search(name, match, number)) {
        return std::nullopt;
    }
    const bool is_hashes = match.str().starts_with('#');
    return NumberedPath{path.parent_path(), match.prefix(), match.suffix(),
                        is_hashes ? match.str().size() : parse_number<size_t>(match.str(1) + match.str(2)).value_or(0)};
}

Path NumberedPath::at(int64_t frame) const {
    return folder / fmt::format("{}{:0{}}{}", prefix, frame, digits, suffix);
}

std::optional<int64_t> NumberedPath::frame_in(const Path& path) const {
    const std::string name = path.filename();
    if (!name.starts_with(prefix)) {
        return std::nullopt;
    }
    const std::string_view rest = std::string_view(name).substr(prefix.size());
    const size_t run = std::min(rest.find_first_not_of("0123456789"), rest.size());
    const size_t digits_in_suffix = std::min({suffix.find_first_not_of("0123456789"), suffix.size(), run});
    return parse_number<int64_t>(rest.substr(0, run - digits_in_suffix));
}

} // namespace kernelarium
