#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kernelarium {

/// `name` is a built-in file's path in the repository, or the full path of a user's file.
struct SourceFile {
    std::string name;
    std::string text;
};

/// Texts by file name.
using Sources = std::map<std::string, std::string>;

/// GLSL's #line takes a number only; OpenCL C's takes the file's name too.
enum class LineMarks { numbers, numbers_and_files };

struct ExpandedSource {
    std::string text;
    Sources files; ///< Every one that went into it.
};

/// The text of a file, or nothing if there is none of that name.
using SourceReader = std::function<std::optional<std::string>(const std::string& name)>;

/// Joins `files`, replacing each `#include "path"` by the file `folder`/path the first time that it is named.
/// #line marks keep the compiler's messages on the original lines.
ExpandedSource expand_includes(const std::vector<SourceFile>& files, std::string_view folder, LineMarks marks,
                               const SourceReader& read);

} // namespace kernelarium
