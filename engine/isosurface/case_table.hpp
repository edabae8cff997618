#pragma once

#include "kernels/metaballs.hpp"

namespace kernelarium::isosurface {

/// The triangles in a cell, for each way that its corners can be inside.
struct CaseTable : metaballs_cl::CaseTable {
    static constexpr int cases = 256;
    static constexpr int most_triangles = metaballs_cl::MOST_TRIANGLES;

    /// Triangles run counter-clockwise when seen from outside, in a grid whose axes are `mirrored` or not.
    explicit CaseTable(bool mirrored);
};

} // namespace kernelarium::isosurface
