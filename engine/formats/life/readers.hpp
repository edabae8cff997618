#pragma once

// What the readers behind parse_pattern() share.

#include "engine/core/text.hpp"
#include "engine/formats/life/canvas.hpp"
#include "engine/formats/life/files.hpp"

namespace kernelarium::life {

constexpr size_t bytes_between_checkpoints = 1 << 20;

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
    /// Passes a checkpoint, for a reader that has come to this character.
    void report(const char* character) const;

private:
    std::string_view text_;
    size_t start_ = 0;
    size_t end_ = 0;
    size_t following_ = 0;
};

/// A whole number no larger than PatternFile::max_number. `what` names it in the refusal.
int64_t read_integer(std::string_view text, std::string_view what);

size_t count_line_ends(std::string_view text);

/// The pieces of a line between blanks. It stops at six, which is more than any format has.
std::vector<std::string_view> words_of(std::string_view line);

/// A character as a message can show it.
std::string describe_character(char character);

/// Throws InputError unless the rule has this state.
void require_state(const Rule& rule, int64_t state);

PatternFile read_rle(Lines& lines, Canvas& canvas);
PatternFile read_macrocell(Lines& lines, size_t max_cell_bytes);

} // namespace kernelarium::life
