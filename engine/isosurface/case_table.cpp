// Derives the table from one rule about faces: on each face of a cell, a line cuts off every run of inside corners.
// The two cells that share a face see the same four corners and so draw the same lines, which leaves no holes.
// A cell's lines join into loops, and each loop is filled with triangles.

#include "engine/isosurface/case_table.hpp"

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <bit>
#include <map>
#include <span>
#include <vector>

namespace kernelarium::isosurface {

namespace {

using Edge = uint8_t;
using Triangle = std::array<Edge, 3>;

Edge edge_between(unsigned a, unsigned b) {
    return static_cast<Edge>(std::min(a, b) + 8 * std::countr_zero(a ^ b));
}

glm::vec3 middle_of(Edge edge) {
    glm::vec3 middle(edge & 1, edge >> 1 & 1, edge >> 2 & 1);
    middle[edge / 8] = 0.5f;
    return middle;
}

bool share_a_face(Edge a, Edge b) {
    const glm::vec3 sum = middle_of(a) + middle_of(b);
    return std::min({sum.x, sum.y, sum.z}) == 0 || std::max({sum.x, sum.y, sum.z}) == 2;
}

/// Counter-clockwise when seen from outside the cell.
std::array<unsigned, 4> corners_of_face(unsigned axis, bool far_side) {
    const unsigned u = 1 << (axis + 1) % 3;
    const unsigned v = 1 << (axis + 2) % 3;
    const unsigned w = 1 << axis;
    return far_side ? std::array{w, w + u, w + u + v, w + v} : std::array{0u, v, u + v, u};
}

/// For each crossed edge, the one that its line leads to.
std::map<Edge, Edge> draw_lines(unsigned inside) {
    std::map<Edge, Edge> lines;
    for (unsigned face = 0; face < 6; ++face) {
        const auto corners = corners_of_face(face / 2, face % 2 == 1);
        const auto is_inside = [&](unsigned i) { return (inside >> corners[i % 4] & 1) == 1; };
        const auto edge_after = [&](unsigned i) { return edge_between(corners[i % 4], corners[(i + 1) % 4]); };
        for (unsigned before = 0; before < 4; ++before) {
            if (!is_inside(before) && is_inside(before + 1)) {
                unsigned last = before + 1;
                while (is_inside(last + 1)) {
                    ++last;
                }
                lines[edge_after(before)] = edge_after(last);
            }
        }
    }
    return lines;
}

struct Filling {
    float cost = 0;
    std::vector<Triangle> triangles;
};

/// The triangles with the shortest diagonals that fill a loop. A diagonal must not lie in a face, because the cell
/// next door might use it too, and then four triangles would meet at one edge.
Filling fill(std::span<const Edge> loop) {
    constexpr float forbidden = 1000;
    if (loop.size() < 3) {
        return {};
    }
    Filling best{std::numeric_limits<float>::infinity()};
    for (size_t apex = 1; apex + 1 < loop.size(); ++apex) {
        Filling candidate{0, {{loop.front(), loop[apex], loop.back()}}};
        for (const auto part : {loop.first(apex + 1), loop.subspan(apex)}) {
            const Filling filled = fill(part);
            candidate.triangles.insert(candidate.triangles.end(), filled.triangles.begin(), filled.triangles.end());
            if (part.size() > 2) {
                const float length = glm::distance(middle_of(part.front()), middle_of(part.back()));
                candidate.cost += filled.cost + (share_a_face(part.front(), part.back()) ? forbidden : length);
            }
        }
        if (candidate.cost < best.cost - 1e-3f) { // Rounding must not break ties, or machines would differ.
            best = std::move(candidate);
        }
    }
    return best;
}

} // namespace

CaseTable::CaseTable(bool mirrored) {
    for (unsigned inside = 0; inside < cases; ++inside) {
        for (auto lines = draw_lines(inside); !lines.empty();) {
            std::vector<Edge> loop;
            for (Edge edge = lines.begin()->first; lines.contains(edge); edge = lines.extract(edge).mapped()) {
                loop.push_back(edge);
            }
            for (const auto& [a, b, c] : fill(loop).triangles) {
                edges[inside * most_triangles + triangle_counts[inside]++] = {a, mirrored ? c : b, mirrored ? b : c, 0};
            }
        }
    }
}

} // namespace kernelarium::isosurface
