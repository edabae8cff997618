#include "engine/assets/assets.hpp"

#include "engine/core/error.hpp"

namespace kernelarium {

std::string_view asset(std::string_view path) {
    const auto found = assets().find(path);
    if (found == assets().end()) {
        throw Error("there is no built-in file named {}", path);
    }
    return found->second;
}

std::optional<std::string> find_asset(const std::string& path) {
    return assets().contains(path) ? std::optional(std::string(asset(path))) : std::nullopt;
}

} // namespace kernelarium
