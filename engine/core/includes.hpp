#pragma once

#include <string>
#include <string_view>

namespace kernelarium {

/// GLSL's #line takes a number only; OpenCL C's takes the file's name too.
enum class LineMarks { numbers, numbers_and_files };

/// `text` with each `#include "path"` replaced by the built-in file `folder`/path, the first time that it is named.
/// #line marks keep the compiler's messages pointing at the original lines.
std::string expand_includes(std::string_view name, std::string_view text, std::string_view folder, LineMarks marks);

} // namespace kernelarium
