#include "engine/core/assets.hpp"

#include "engine/core/error.hpp"

namespace kernelarium {

std::string_view asset(std::string_view path) {
    const auto found = assets().find(path);
    if (found == assets().end()) {
        throw Error("there is no built-in file named {}", path);
    }
    return found->second;
}

} // namespace kernelarium
