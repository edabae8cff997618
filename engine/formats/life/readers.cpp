#include "engine/formats/life/readers.hpp"

#include "engine/core/error.hpp"
#include "engine/core/progress.hpp"

#include <algorithm>

namespace kernelarium::life {

namespace {

bool is_line_end(char character) {
    return character == '\n' || character == '\r';
}

} // namespace

void Lines::next() {
    if (start_ / bytes_between_checkpoints != following_ / bytes_between_checkpoints) {
        report(text_.data() + following_);
    }
    start_ = following_;
    end_ = std::find_if(text_.begin() + start_, text_.end(), is_line_end) - text_.begin();
    following_ = std::min(end_ + (text_.substr(end_).starts_with("\r\n") ? 2 : 1), text_.size());
}

void Lines::go_to(const char* character) {
    following_ = character - text_.data();
    next();
}

size_t Lines::number() const {
    return 1 + count_line_ends(text_.substr(0, std::min(start_, text_.size() - 1)));
}

void Lines::report(const char* character) const {
    checkpoint("Decoding the pattern",
               static_cast<double>(character - text_.data()) / static_cast<double>(text_.size()));
}

size_t count_line_ends(std::string_view text) {
    return std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r'));
}

int64_t read_integer(std::string_view text, std::string_view what) {
    const auto number = parse_number<int64_t>(text);
    if (!number || *number > PatternFile::max_number || *number < -PatternFile::max_number) {
        throw InputError("{} must be a whole number of up to 18 digits, not '{}'", what, trim(text).substr(0, 40));
    }
    return *number;
}

std::vector<std::string_view> words_of(std::string_view line) {
    std::vector<std::string_view> words;
    for (line = trim(line); !line.empty() && words.size() < 6; line = trim(line.substr(words.back().size()))) {
        words.push_back(line.substr(0, line.find_first_of(" \t")));
    }
    return words;
}

std::string describe_character(char character) {
    const auto code = static_cast<unsigned char>(character);
    return std::isprint(code) != 0 ? fmt::format("'{}'", character) : fmt::format("the byte {:#04x}", code);
}

void require_state(const Rule& rule, int64_t state) {
    if (state < 0 || state >= rule.states) {
        throw InputError("a cell has state {}, and the rule {} has only {} states", state, rule.name, rule.states);
    }
}

} // namespace kernelarium::life
