#pragma once

#include "engine/formats/life/pattern.hpp"
#include "engine/formats/life/rule.hpp"
#include "engine/platform/files.hpp"

namespace kernelarium::life {

/// What a pattern file holds.
struct PatternFile {
    static constexpr int64_t max_number = 1'000'000'000'000'000'000; ///< For a generation or a position.

    Rule rule = Rule::parse("B3/S23");
    Pattern cells;
    Point origin; ///< Where the cell (0, 0) of `cells` lies in Golly's coordinates.
    int64_t generation = 0;
};

/// Reads RLE, plaintext, Life 1.05, Life 1.06 or macrocell, whichever the text turns out to be.
/// Throws InputError with the line and the cause.
PatternFile parse_pattern(std::string_view text, size_t max_cell_bytes = Pattern::max_bytes);

/// The same for a file, which may be gzipped.
PatternFile read_pattern(const Path& path);

/// Extended RLE, with the position and the generation.
void write_rle(std::ostream& stream, const PatternFile& file);

} // namespace kernelarium::life
