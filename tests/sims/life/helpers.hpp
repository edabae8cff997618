#pragma once

#include "engine/formats/life/files.hpp"

#include <ostream>
#include <random>

namespace kernelarium::life {

/// A third of the cells are alive, and under a Generations rule some others are dying.
inline Pattern random_cells(const Rule& rule, const Box& box, uint32_t seed) {
    std::mt19937 random(seed);
    Pattern cells(rule.planes());
    for (int64_t y = box.low.y; y < box.high.y; ++y) {
        for (int64_t x = box.low.x; x < box.high.x; ++x) {
            const unsigned draw = random() % 12;
            cells.set({x, y}, draw < 4 ? 1 : draw == 4 ? static_cast<int>(random() % rule.states) : 0);
        }
    }
    return cells;
}

/// With the top left corner of its bounds at (0, 0).
inline Pattern shape_of(const Pattern& cells) {
    return cells.moved(Point{} - cells.bounds().low);
}

inline Pattern cells_of(std::string_view text) {
    return parse_pattern(text).cells;
}

inline std::ostream& operator<<(std::ostream& stream, const Pattern& cells) {
    const Box box = cells.bounds();
    return stream << cells.population() << " cells in " << box.width() << " x " << box.height() << " from " << box.low.x
                  << ", " << box.low.y;
}

} // namespace kernelarium::life
