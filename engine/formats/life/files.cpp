// Tells the pattern formats apart, and reads the simple ones: plaintext, Life 1.05 and Life 1.06.

#include "engine/core/error.hpp"
#include "engine/core/progress.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/life/readers.hpp"

#include <zlib.h>

#include <algorithm>
#include <cstring>
#include <memory>

namespace kernelarium::life {

namespace {

constexpr size_t max_text_bytes = size_t{4} << 30;
constexpr size_t freely_unzipped_bytes = 64'000'000;
constexpr size_t max_unzipping_ratio = 50; // A soup's is about 4.
constexpr std::string_view live_marks = "*OoXx#";

bool has_only(std::string_view text, std::string_view allowed) {
    return text.find_first_not_of(allowed) == std::string_view::npos;
}

/// A line that starts with # is a comment, unless it looks like cells and no other mark is used for those.
bool is_drawn_with_hashes(Lines lines) {
    bool has_hashes = false;
    for (; !lines.at_end(); lines.next()) {
        const std::string_view line = lines.line();
        if (has_only(line, "#. ")) {
            has_hashes |= line.find('#') != std::string_view::npos;
        } else if (!line.starts_with('!') && !line.starts_with('#')) {
            return false;
        }
    }
    return has_hashes;
}

bool is_comment(std::string_view line, bool is_hashed) {
    const bool looks_like_cells = line.starts_with('#') && has_only(line, "#. ");
    if (looks_like_cells && !is_hashed && line.find('.') != std::string_view::npos) {
        throw InputError("this could be a comment or a row of cells. Write live cells as O or *, and not as #");
    }
    return line.starts_with('#') && !(looks_like_cells && is_hashed);
}

void read_picture_row(std::string_view row, Point first, Canvas& canvas) {
    for (size_t x = 0; x < row.size(); ++x) {
        if (live_marks.find(row[x]) != std::string_view::npos) {
            canvas.add(first + Point{static_cast<int64_t>(x), 0}, 1, 1);
        } else if (row[x] != '.' && row[x] != ' ') {
            throw InputError("expected . for a dead cell and O or * for a live one, not {}",
                             describe_character(row[x]));
        }
    }
}

Point read_point(std::string_view text) {
    const auto words = words_of(text);
    if (words.size() != 2) {
        throw InputError("expected two whole numbers, x and y");
    }
    return {read_integer(words[0], "x"), read_integer(words[1], "y")};
}

PatternFile read_plaintext(Lines& lines, Canvas& canvas) {
    PatternFile file;
    bool has_begun = false;
    const bool is_hashed = is_drawn_with_hashes(lines);
    for (int64_t y = 0; !lines.at_end(); lines.next()) {
        const std::string_view line = lines.line();
        if (lowercase(line.substr(0, 6)) == "!rule:") {
            file.rule = Rule::parse(line.substr(6));
        } else if (!line.starts_with('!') && !is_comment(line, is_hashed) && (has_begun || !line.empty())) {
            const int64_t indent = line.empty() ? 0 : line.data() - lines.rest().data(); // Blanks are dead cells.
            read_picture_row(line, {indent, y++}, canvas);
            has_begun = true;
        }
    }
    file.cells = canvas.finish(file.rule);
    return file;
}

/// Life 1.05 has blocks of rows, each after its #P x y; Life 1.06 has one cell's x and y on each line.
PatternFile read_life_1(Lines& lines, bool lists_cells, Canvas& canvas) {
    PatternFile file;
    const bool is_hashed = !lists_cells && is_drawn_with_hashes(lines);
    for (Point next_row; !lines.at_end(); lines.next()) {
        const std::string_view line = lines.line();
        const std::string tag = uppercase(line.substr(0, 2));
        if (tag == "#P") {
            next_row = line.size() == 2 ? Point{} : read_point(line.substr(2));
        } else if (tag == "#R") {
            file.rule = Rule::parse(line.substr(2));
        } else if (line.empty() || is_comment(line, is_hashed)) {
            continue;
        } else if (lists_cells) {
            canvas.add(read_point(line), 1, 1);
        } else {
            read_picture_row(line, next_row, canvas);
            ++next_row.y;
        }
    }
    file.cells = canvas.finish(file.rule);
    return file;
}

enum class Format { rle, macrocell, plaintext, life_105, life_106 };

/// By the first line that is no comment, because names and version lines are often wrong or missing.
Format recognise(Lines lines) {
    bool has_blocks = false;
    bool has_version = false;
    const bool is_hashed = is_drawn_with_hashes(lines);
    for (; !lines.at_end() && (lines.line().empty() || lines.line().starts_with('#')); lines.next()) {
        const std::string start = lowercase(lines.line().substr(0, 10));
        if (start.starts_with("#mcell")) {
            throw InputError("the MCell format is not supported. Save the pattern as RLE in Golly");
        }
        has_blocks = has_blocks || start.starts_with("#p");
        has_version = has_version || start.starts_with("#life 1.0");
    }
    const std::string_view line = lines.line();
    if (line.empty() && !has_version && !is_hashed) {
        throw InputError("there is no pattern here");
    }
    if (uppercase(line.substr(0, 4)) == "[M2]") {
        return Format::macrocell;
    }
    if (line.starts_with('!') || has_only(line, ".*OoXx# ")) {
        return has_blocks || has_version ? Format::life_105 : Format::plaintext;
    }
    if (has_only(line, "0123456789+- \t") && words_of(line).size() > 1) {
        return Format::life_106;
    }
    const bool has_header = (line[0] == 'x' || line[0] == 'X') && trim(line.substr(1)).starts_with('=');
    if (has_header || (has_only(line.substr(0, line.find('!')), "0123456789bo.A$ \t") &&
                       lines.rest().find('!') != std::string_view::npos)) {
        return Format::rle;
    }
    throw InputError("this format is not RLE, plaintext, Life 1.05, Life 1.06 or macrocell");
}

PatternFile read_as(Format format, Lines lines, Canvas& canvas, size_t max_cell_bytes) {
    try {
        switch (format) {
        case Format::rle:
            return read_rle(lines, canvas);
        case Format::macrocell:
            return read_macrocell(lines, max_cell_bytes);
        case Format::plaintext:
            return read_plaintext(lines, canvas);
        default:
            return read_life_1(lines, format == Format::life_106, canvas);
        }
    } catch (const InputError& error) {
        throw InputError("line {}: {}", lines.number(), error.what());
    }
}

void require_text_size(size_t bytes) {
    if (bytes > max_text_bytes) {
        throw InputError("its size is over the limit of {}", describe_bytes(max_text_bytes));
    }
}

/// zlib passes a file that is not gzipped through as it is.
std::string read_unzipped(const Path& path) {
    constexpr size_t piece = 1 << 20;
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rb"), gzclose);
    if (!file) {
        throw InputError("{}", std::strerror(errno));
    }
    const size_t file_size = std::filesystem::is_regular_file(path) ? std::filesystem::file_size(path) : 0;
    require_text_size(file_size);
    const bool is_zipped = gzdirect(file.get()) == 0;
    std::string text;
    text.reserve((is_zipped ? freely_unzipped_bytes : file_size) + 2 * piece); // Growing would need twice the memory.
    for (int count = 1; count > 0;) {
        const size_t size = text.size();
        text.resize(size + piece);
        count = gzread(file.get(), &text[size], piece);
        text.resize(size + std::max(count, 0));
        if (text.find('\0', size) != std::string::npos) {
            throw InputError(
                "this format is binary or UTF-16, and a pattern is plain text. Unpack a zip archive first");
        }
        require_text_size(text.size());
        const size_t taken = std::max<z_off_t>(gzoffset(file.get()), 0);
        if (is_zipped && text.size() > std::max(freely_unzipped_bytes, max_unzipping_ratio * taken)) {
            throw InputError("its unpacked size is over the limit, which is {} or {} times the packed size. If it "
                             "really is a pattern, unpack it first",
                             describe_bytes(freely_unzipped_bytes), max_unzipping_ratio);
        }
        checkpoint("Reading " + path.filename().string(),
                   static_cast<double>(taken) / static_cast<double>(file_size + 1));
    }
    int status = Z_OK;
    gzerror(file.get(), &status);
    if (status != Z_OK) {
        throw InputError("{}", status == Z_ERRNO ? std::strerror(errno) : "the gzip data is cut short or damaged");
    }
    return text;
}

} // namespace

PatternFile parse_pattern(std::string_view text, size_t max_cell_bytes) {
    text = without_byte_order_mark(text);
    if (has_unusual_spaces(text)) {
        return parse_pattern(with_plain_spaces(text), max_cell_bytes);
    }
    const Lines lines(text);
    const Format format = recognise(lines);
    // Dense cells take less room than their text, so only a large sparse pattern is read twice.
    Canvas cautious(max_cell_bytes, std::max(max_cell_bytes / 256, text.size() / 2));
    PatternFile file = read_as(format, lines, cautious, max_cell_bytes);
    if (!cautious.is_only_counting()) {
        return file;
    }
    Canvas trusting(max_cell_bytes, max_cell_bytes);
    return read_as(format, lines, trusting, max_cell_bytes);
}

PatternFile read_pattern(const Path& path) {
    try {
        return parse_pattern(read_unzipped(path));
    } catch (const InputError& error) {
        throw InputError("{}: {}", path.string(), error.what());
    }
}

} // namespace kernelarium::life
