#pragma once

// What the readers of lines such as `// @param` and `// @launch` share.

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <functional>

namespace kernelarium {

/// Takes a line apart from the left.
class Words {
public:
    explicit Words(std::string_view line) : rest_(trim(line)) {}

    std::string_view rest() const { return rest_; }

    /// The text up to the next blank or to one of `stops`.
    std::string_view word(std::string_view stops = "") {
        return take(std::min({rest_.find_first_of(" \t"), rest_.find_first_of(stops), rest_.size()}));
    }

    bool skip(std::string_view prefix) {
        const bool found = rest_.starts_with(prefix);
        take(found ? prefix.size() : 0);
        return found;
    }

    /// The text between a pair of brackets or quotes, if the first of them comes next.
    std::optional<std::string_view> between(char open, char close) {
        if (!rest_.starts_with(open)) {
            return std::nullopt;
        }
        const size_t end = rest_.find(close, 1);
        if (end == std::string_view::npos) {
            throw InputError("{} is not closed by {}", open, close);
        }
        return take(end + 1).substr(1, end - 1);
    }

    std::string_view value() {
        if (const auto quoted = between('"', '"')) {
            return *quoted;
        }
        const auto bracketed = between('(', ')');
        return bracketed ? *bracketed : word();
    }

private:
    std::string_view take(size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        rest_ = trim(rest_.substr(length));
        return taken;
    }

    std::string_view rest_;
};

inline bool is_identifier(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, [](unsigned char c) { return std::isalnum(c) || c == '_'; });
}

/// Calls `read` with the tag, the rest and the number of each comment line that starts with one of `tags`.
/// An InputError from it gains the file and the line.
void for_each_declaration(std::string_view file, std::string_view source, const std::vector<std::string>& tags,
                          const std::function<void(std::string_view tag, Words rest, int line)>& read);

} // namespace kernelarium
