#include "engine/core/includes.hpp"

#include "engine/core/assets.hpp"
#include "engine/core/text.hpp"

#include <fmt/core.h>

#include <set>

namespace kernelarium {

namespace {

struct Expansion {
    std::string_view folder;
    LineMarks marks;
    std::set<std::string> included;
    std::string output;

    void mark(std::string_view name, int line) {
        output += marks == LineMarks::numbers ? fmt::format("#line {}\n", line)
                                              : fmt::format("#line {} \"{}\"\n", line, name);
    }

    void append(std::string_view name, std::string_view text) {
        mark(name, 1);
        int number = 0;
        for (const std::string_view line : split(text, '\n')) {
            ++number;
            if (!line.starts_with("#include \"")) {
                output.append(line).push_back('\n');
                continue;
            }
            const std::string path = fmt::format("{}/{}", folder, split(line, '"')[1]);
            if (included.insert(path).second) {
                append(path, asset(path));
            }
            mark(name, number + 1);
        }
    }
};

} // namespace

std::string expand_includes(std::string_view name, std::string_view text, std::string_view folder, LineMarks marks) {
    Expansion expansion{folder, marks};
    expansion.append(name, text);
    return expansion.output;
}

} // namespace kernelarium
