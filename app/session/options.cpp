#include "app/session/options.hpp"

#include "engine/core/image.hpp"

namespace kernelarium {

glm::ivec2 parse_size(std::string_view option, std::string_view text) {
    const std::string lower = lowercase(text);
    const auto sides = split(lower, 'x');
    const glm::ivec2 size(parse_number<int>(sides.front()).value_or(0), parse_number<int>(sides.back()).value_or(0));
    if (sides.size() != 2 || std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > Image::max_side) {
        throw InputError("{} must be like 1280x720, with each side from 1 to {}, not '{}'", option, Image::max_side,
                         text);
    }
    return size;
}

SweepAxis SweepAxis::parse(std::string_view text) {
    const size_t equals = std::min(text.find('='), text.size());
    const std::string list = with_plain_spaces(text.substr(std::min(equals + 1, text.size())));
    SweepAxis axis{std::string(trim(text.substr(0, equals)))};
    for (const std::string_view value : split(list, ',')) {
        if (!value.empty()) {
            axis.values.emplace_back(value);
        }
    }
    if (axis.name.empty() || axis.values.empty()) {
        throw InputError("a sweep needs a name and its values, like count=1000,2000,4000, not '{}'", text);
    }
    return axis;
}

} // namespace kernelarium
