#pragma once

// What the readers behind parse_pattern() share.

#include "engine/core/text.hpp"
#include "engine/formats/life_files.hpp"

namespace kernelarium::life {

/// Walks through text by lines that end in LF, CRLF or CR. Each is trimmed.
class Lines {
public:
    explicit Lines(std::string_view text) : text_(text) { next(); }

    bool at_end() const { return start_ >= text_.size(); }
    std::string_view line() const { return trim(text_.substr(start_, end_ - start_)); }
    /// The text from the start of this line on.
    std::string_view rest() const { return text_.substr(start_); }
    void next();
    /// Goes to the line that holds this character.
    void go_to(const char* character);
    /// Counts from the start, so it is for messages only.
    size_t number() const;

private:
    std::string_view text_;
    size_t start_ = 0;
    size_t end_ = 0;
    size_t following_ = 0;
};

/// A whole number no larger than PatternFile::max_number. `what` names it in the refusal.
int64_t read_integer(std::string_view text, std::string_view what);

/// The pieces of a line between blanks.
std::vector<std::string_view> words_of(std::string_view line);

/// A character as a message can show it.
std::string describe_character(char character);

/// Throws InputError unless the rule has this state.
void require_state(const Rule& rule, int64_t state);

PatternFile read_rle(Lines& lines);
PatternFile read_macrocell(Lines& lines);

} // namespace kernelarium::life
