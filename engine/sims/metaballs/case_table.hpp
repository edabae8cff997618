#pragma once

#include <array>
#include <cstdint>

namespace kernelarium::metaballs {

/// The triangles in a cell, for each way that its corners can be inside. Matches CaseTable in cubes.cl.
/// Corner x + 2y + 4z is that bit of a case. An edge is its first corner plus 8 times its axis.
struct CaseTable {
    static constexpr int cases = 256;
    static constexpr int most_triangles = 5;

    /// Triangles run counter-clockwise when seen from outside, in a grid whose axes are `mirrored` or not.
    explicit CaseTable(bool mirrored);

    std::array<uint8_t, cases> triangle_counts{};
    std::array<std::array<uint8_t, 4>, cases * most_triangles> edges{}; ///< Three and a spare for each triangle.
};

} // namespace kernelarium::metaballs
