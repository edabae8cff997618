// Run-length encoded patterns: "3o2b$" is three live cells, two dead ones and the end of a row.

#include "engine/core/error.hpp"
#include "engine/formats/life/readers.hpp"

#include <algorithm>
#include <ostream>
#include <regex>

namespace kernelarium::life {

namespace {

constexpr int state_letters = 24; // States are A to X, then pA to pX, qA to qX and so on.

struct Header {
    std::optional<Point> position;
    Point size;
};

/// The text after "key =", if the line has it. `lower` is the line in lower case.
std::optional<std::string_view> value_of(std::string_view key, std::string_view line, std::string_view lower) {
    const size_t found = lower.find(key);
    const std::string_view after = found == std::string_view::npos ? "" : trim(line.substr(found + key.size()));
    return after.starts_with('=') ? std::optional(trim(after.substr(1))) : std::nullopt;
}

std::string_view up_to(std::string_view text, std::string_view stops) {
    return text.substr(0, text.find_first_of(stops));
}

void read_extension(std::string_view lower, Header& header, PatternFile& file) {
    if (const auto position = value_of("pos", lower, lower)) {
        const auto parts = split(up_to(*position, "g"), ',');
        header.position = {read_integer(parts[0], "Pos"), read_integer(parts.size() > 1 ? parts[1] : "", "Pos")};
    }
    if (const auto generation = value_of("gen", lower, lower)) {
        file.generation = read_integer(up_to(*generation, " \t"), "Gen");
    }
}

void read_size_and_rule(std::string_view line, std::string_view lower, Header& header, PatternFile& file) {
    const auto side = [&](std::string_view key) {
        const int64_t cells = read_integer(up_to(value_of(key, line, lower).value_or(""), ", \t"), key);
        if (cells > Pattern::reach) {
            throw InputError("the size {} = {} is over the limit of {} cells", key, cells, Pattern::reach);
        }
        return cells;
    };
    header.size = {side("x"), side("y")};
    if (const auto rule = value_of("rule", line, lower)) {
        file.rule = rule->empty() ? file.rule : Rule::parse(rule->substr(0, rule->find_last_not_of(',') + 1));
    } else if (lower.find_first_not_of("xy=0123456789,+- \t") != std::string_view::npos) {
        throw InputError("expected a header such as x = 3, y = 3, rule = B3/S23");
    }
}

/// Where the cells start in a header line that has lost its line end, as in a chat. Otherwise npos.
size_t end_of_header(const std::string& lower) {
    static const std::regex header(R"(^x\s*=\s*\d+[,\s]+y\s*=\s*\d+([,\s]+rule\s*=\s*[^\s$!]+)?\s+(?=[^=]*[$!]))");
    std::smatch match;
    return std::regex_search(lower, match, header) ? match.length() : std::string::npos;
}

Header read_header(Lines& lines, PatternFile& file) {
    Header header;
    for (; !lines.at_end(); lines.next()) {
        const std::string_view line = lines.line();
        const std::string lower = lowercase(line.substr(0, 1000));
        if (lower.starts_with("#cxrle")) {
            read_extension(lower, header, file);
        } else if (line.starts_with("#r ")) {
            file.rule = Rule::parse(line.substr(2));
        } else if (lower.starts_with('x') && trim(line.substr(1)).starts_with('=')) {
            const size_t end = end_of_header(lower.substr(0, 300) + (line.ends_with('!') ? "!" : ""));
            read_size_and_rule(trim(line.substr(0, end)), trim(std::string_view(lower).substr(0, end)), header, file);
            if (end < line.size()) {
                lines.go_to(&line[end]);
                break;
            }
        } else if (!line.empty() && !line.starts_with('#')) {
            break;
        }
    }
    return header;
}

/// Golly centres a pattern on a bounded grid only if its header gives a size that fits.
Point usual_origin(Point size, const std::optional<BoundedGrid>& grid) {
    if (!grid) {
        return {};
    }
    const bool fits = size.x > 0 && size.y > 0 && size.x <= grid->width && size.y <= grid->height;
    const Point centred = fits ? size : Point{grid->width, grid->height};
    return {-(centred.x / 2), -(centred.y / 2)};
}

class BodyReader {
public:
    BodyReader(const Lines& lines, const Rule& rule, Canvas& canvas)
        : lines_(lines), text_(lines.rest()), rule_(rule), canvas_(canvas) {}

    /// Throws if the text ends without a ! before the last of `rows`.
    void read(int64_t rows) {
        int64_t count = 0;
        for (size_t next_report = 0; at_ < text_.size() && text_[at_] != '!'; ++at_) {
            if (at_ >= next_report) {
                lines_.report(position());
                next_report = at_ + bytes_between_checkpoints;
            }
            const char symbol = text_[at_];
            if (symbol >= '0' && symbol <= '9') {
                count = count * 10 + (symbol - '0');
                if (count > Pattern::reach) {
                    throw InputError("a run's size is over the limit of {} cells", Pattern::reach);
                }
            } else if (symbol == '#') {
                at_ = std::min(text_.find_first_of("\r\n", at_), text_.size() - 1);
            } else if (static_cast<unsigned char>(symbol) > ' ') {
                take_run(symbol, std::max<int64_t>(count, 1));
                count = 0;
            }
        }
        if (at_ == text_.size() && (count != 0 || next_.y + (next_.x > 0 ? 1 : 0) < rows)) {
            throw InputError("the pattern is cut short: it ends in row {} of {}, with no !", next_.y + 1, rows);
        }
    }

    const char* position() const { return text_.data() + at_; }

private:
    void take_run(char symbol, int64_t length) {
        if (symbol == '$') {
            next_ = {0, next_.y + length};
        } else {
            if (symbol != 'b' && symbol != '.') {
                canvas_.add(next_, length, symbol == 'o' ? 1 : take_state(symbol));
            }
            next_.x += length;
        }
        if (std::max(next_.x, next_.y) > Pattern::reach) {
            throw InputError("the pattern's size is over the limit of {} cells a side", Pattern::reach);
        }
    }

    int take_state(char symbol) {
        const auto is_state = [](char letter) { return letter >= 'A' && letter < 'A' + state_letters; };
        int state = 1;
        if (is_state(symbol)) {
            state = symbol - 'A' + 1;
        } else if (symbol < 'p' || symbol > 'z') {
            throw InputError("{} is not a cell's state. RLE has b, o, . and A to X", describe_character(symbol));
        } else if (const size_t second = text_.find_first_not_of(" \t\r\n", at_ + 1);
                   second != std::string_view::npos && is_state(text_[second])) {
            state = (symbol - 'p' + 1) * state_letters + text_[second] - 'A' + 1;
            at_ = second;
        } else if (rule_.states > 2) { // In old two-state files, such a letter on its own is a live cell.
            throw InputError("expected a letter from A to X after '{}'", symbol);
        }
        require_state(rule_, state);
        return state;
    }

    const Lines& lines_;
    std::string_view text_;
    size_t at_ = 0;
    const Rule& rule_;
    Canvas& canvas_;
    Point next_;
};

/// Joins runs, and breaks lines between them.
class BodyWriter {
public:
    BodyWriter(std::ostream& stream, Point corner, bool has_two_states)
        : stream_(stream), left_(corner.x), next_(corner), has_two_states_(has_two_states) {}

    void add(Point first, int length, int state) {
        if (first != next_ || state != state_) {
            put_cells(pending_, state_);
            if (first.y != next_.y) {
                put(first.y - next_.y, "$");
                next_.x = left_;
            }
            put_cells(first.x - next_.x, 0);
            pending_ = 0;
            state_ = state;
        }
        pending_ += length;
        next_ = first + Point{length, 0};
    }

    void finish() {
        put_cells(pending_, state_);
        put(1, "!");
        stream_ << line() << '\n';
    }

private:
    static constexpr size_t line_length = 70;

    std::string_view line() const { return {line_.data(), used_}; }

    void put_cells(int64_t count, int state) {
        if (has_two_states_ || state == 0) {
            put(count, state != 0 ? "o" : has_two_states_ ? "b" : ".");
        } else {
            const std::array name{static_cast<char>('o' + (state - 1) / state_letters),
                                  static_cast<char>('A' + (state - 1) % state_letters)};
            put(count, {name.begin() + (state > state_letters ? 0 : 1), name.end()});
        }
    }

    void put(int64_t count, std::string_view symbol) {
        if (count == 0) {
            return;
        }
        char* const start = &line_[used_];
        char* end = count > 1 ? std::to_chars(start, &line_.back(), count).ptr : start;
        end = std::ranges::copy(symbol, end).out;
        if (used_ + (end - start) > line_length) {
            stream_ << line() << '\n';
            std::copy(start, end, line_.begin());
            used_ = 0;
        }
        used_ += end - start;
    }

    std::ostream& stream_;
    int64_t left_;
    Point next_;
    bool has_two_states_;
    int64_t pending_ = 0;
    int state_ = 0;
    std::array<char, 2 * line_length> line_{};
    size_t used_ = 0;
};

} // namespace

PatternFile read_rle(Lines& lines, Canvas& canvas) {
    PatternFile file;
    const Header header = read_header(lines, file);
    file.origin = header.position.value_or(usual_origin(header.size, file.rule.grid));
    canvas.start(file.rule);
    BodyReader body(lines, file.rule, canvas);
    try {
        body.read(header.size.y);
        file.cells = canvas.finish(file.rule);
    } catch (const InputError&) {
        lines.go_to(body.position());
        throw;
    }
    return file;
}

void write_rle(std::ostream& stream, const PatternFile& file) {
    const Box bounds = file.cells.bounds();
    const Point corner = file.origin + bounds.low;
    stream << fmt::format("#CXRLE Pos={},{} Gen={}\nx = {}, y = {}, rule = {}{}\n", corner.x, corner.y, file.generation,
                          bounds.width(), bounds.height(), file.rule.name,
                          file.rule.grid ? file.rule.grid->suffix() : "");
    BodyWriter body(stream, bounds.low, file.rule.states == 2);
    file.cells.for_each_run([&](Point first, int length, int state) { body.add(first, length, state); });
    body.finish();
}

} // namespace kernelarium::life
