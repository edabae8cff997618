#pragma once

#include "engine/params/parameter.hpp"

namespace kernelarium {

using Schema = std::vector<Parameter>;

/// Reads the `// @group`, `// @param` and `// @default` lines of a kernel file; docs/parameters.md has their grammar.
/// Throws InputError with `file` and the line's number if one is malformed. The result starts with `schema`.
Schema parse_schema(std::string_view file, std::string_view source, Schema schema = {});

} // namespace kernelarium
