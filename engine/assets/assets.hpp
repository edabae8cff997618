#pragma once

#include <map>
#include <optional>
#include <string>

namespace kernelarium {

using AssetTable = std::map<std::string_view, std::string_view>;

/// Every file built into the binary, by its path in the repository: "kernels/life/life.cl".
const AssetTable& assets();

/// The bytes of one built-in file. Throws if there is none at that path.
std::string_view asset(std::string_view path);
std::optional<std::string> find_asset(const std::string& path);

} // namespace kernelarium
