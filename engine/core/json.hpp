#pragma once

#include <nlohmann/json_fwd.hpp>

namespace kernelarium {

/// Keeps its keys in the order of writing.
using Json = nlohmann::ordered_json;

} // namespace kernelarium
