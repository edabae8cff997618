#pragma once

#include <algorithm>
#include <map>
#include <string>

namespace kernelarium {

/// Where a camera is, as finite numbers by name: "x", "distance", "yaw". Presets store it, so a name must keep its
/// meaning.
using View = std::map<std::string, double>;

/// Sets `number` from `view`, within limits, if `view` has this name.
template <typename Number>
void take_from(const View& view, const std::string& name, Number& number, double low, double high) {
    if (const auto found = view.find(name); found != view.end()) {
        number = static_cast<Number>(std::clamp(found->second, low, high));
    }
}

} // namespace kernelarium
