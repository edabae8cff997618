#include "engine/sims/terrain/quadtree.hpp"

#include <algorithm>
#include <numbers>

namespace kernelarium::terrain {

namespace {

/// Keeps the shader's single precision clear of both ends of the morph.
constexpr double morph_margin = 0.01;

double map_distance(const Chunk& chunk, glm::dvec2 eye) {
    return glm::distance(eye, glm::clamp(eye, chunk.corner(), chunk.corner() + chunk.width()));
}

class Selection {
public:
    Selection(const Quadtree& tree, const Frustum& frustum) : tree_(tree), frustum_(frustum) {}

    bool is_in_sight(const Chunk& chunk) const {
        return map_distance(chunk, tree_.eye) < tree_.view_distance && frustum_.touches(chunk, tree_.heights);
    }

    void add(const Chunk& chunk) {
        const size_t index = pieces.size();
        pieces.push_back({chunk});
        const glm::dvec2 middle = chunk.corner() + chunk.width() / 2;
        const int nearest = (tree_.eye.x > middle.x ? 1 : 0) + (tree_.eye.y > middle.y ? 2 : 0);
        for (int turn = 0; turn < 4; ++turn) {
            const int quarter = nearest ^ turn;
            const Chunk child = chunk.child(quarter);
            if (!is_in_sight(child)) {
                continue;
            }
            const double range = glm::length(glm::dvec2(map_distance(child, tree_.eye), tree_.altitude));
            if (child.level >= tree_.finest_level && range < tree_.detail * child.width()) {
                add(child);
            } else {
                pieces[index].quarters |= 1U << quarter;
            }
        }
    }

    std::vector<Piece> pieces;

private:
    const Quadtree& tree_;
    const Frustum& frustum_;
};

} // namespace

Frustum::Frustum(const glm::dvec3& eye, const glm::mat4& view_projection) : eye_(eye) {
    const glm::mat4 rows = glm::transpose(view_projection);
    inward_normals_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]};
}

bool Frustum::touches(const Chunk& chunk, glm::vec2 heights) const {
    const glm::vec3 low = glm::dvec3(chunk.corner().x, heights.x, chunk.corner().y) - eye_;
    const glm::vec3 high = low + glm::vec3(chunk.width(), heights.y - heights.x, chunk.width());
    return std::ranges::all_of(inward_normals_, [&](const glm::vec3& normal) {
        return glm::dot(normal, glm::mix(low, high, glm::greaterThan(normal, glm::vec3(0)))) >= 0;
    });
}

int Quadtree::top_level() const {
    return std::max(finest_level, static_cast<int>(std::ceil(std::log2(view_distance / detail))));
}

// A finer chunk is used if any of it is in range, so it can reach one diagonal further. The morph starts past that.
glm::vec2 Quadtree::morph_range() const {
    return {(detail + std::numbers::sqrt2) / 2 + morph_margin, detail - morph_margin};
}

std::vector<Piece> Quadtree::select(const Frustum& frustum) const {
    const int level = top_level();
    const glm::i64vec2 first(glm::floor((eye - view_distance) / Chunk{level}.width()));
    const glm::i64vec2 last(glm::floor((eye + view_distance) / Chunk{level}.width()));
    Selection selection(*this, frustum);
    std::vector<Chunk> roots;
    for (int64_t z = first.y; z <= last.y; ++z) {
        for (int64_t x = first.x; x <= last.x; ++x) {
            if (selection.is_in_sight({level, x, z})) {
                roots.push_back({level, x, z});
            }
        }
    }
    std::ranges::stable_sort(roots, {}, [this](const Chunk& root) { return map_distance(root, eye); });
    for (const Chunk& root : roots) {
        selection.add(root);
    }
    return std::move(selection.pieces);
}

} // namespace kernelarium::terrain
