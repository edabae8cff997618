#include "engine/core/includes.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <sstream>

namespace kernelarium {

namespace {

struct Expansion {
    std::string_view folder;
    LineMarks marks;
    const SourceReader& read;
    ExpandedSource result;

    void mark(std::string name, int line) {
        std::ranges::replace_if(
            name, [](char letter) { return letter == '"' || letter == '\\' || letter == '\n'; }, '_');
        result.text += marks == LineMarks::numbers ? fmt::format("#line {}\n", line)
                                                   : fmt::format("#line {} \"{}\"\n", line, name);
    }

    void append(const std::string& name, const std::string& text) {
        const auto [file, is_new] = result.files.try_emplace(name, text);
        if (!is_new) {
            return;
        }
        mark(name, 1);
        int number = 0;
        std::istringstream lines{with_plain_spaces(file->second)};
        for (std::string line; std::getline(lines, line);) {
            ++number;
            if (!trim(line).starts_with("#include \"")) {
                result.text.append(line).push_back('\n');
                continue;
            }
            const std::string path = fmt::format("{}/{}", folder, split(line, '"')[1]);
            const auto included = read(path);
            if (!included) {
                throw InputError("{}:{}: only built-in files can be included, and there is no {}", name, number, path);
            }
            append(path, *included);
            mark(name, number + 1);
        }
    }
};

} // namespace

ExpandedSource expand_includes(const std::vector<SourceFile>& files, std::string_view folder, LineMarks marks,
                               const SourceReader& read) {
    Expansion expansion{folder, marks, read};
    for (const SourceFile& file : files) {
        expansion.append(file.name, file.text);
    }
    return expansion.result;
}

} // namespace kernelarium
