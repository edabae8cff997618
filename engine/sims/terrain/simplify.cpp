#include "engine/sims/terrain/simplify.hpp"

#include "engine/core/error.hpp"
#include "engine/core/progress.hpp"

#include <glm/glm.hpp>

#include <bit>

namespace kernelarium::terrain {

namespace {

constexpr uint32_t triangles_between_checkpoints = 1 << 21;

/// Splits the two largest triangles for as long as the middles of their long sides are kept.
class Splitter {
public:
    Splitter(std::vector<uint8_t> kept, int side, glm::ivec2 last)
        : kept_(std::move(kept)), side_(side), last_(last), numbers_(static_cast<size_t>(last.x + 1) * (last.y + 1)) {
        number_vertices();
        result.triangles.reserve(2 * result.samples.size());
        split({side, side}, {0, 0}, {0, side});
        split({0, 0}, {side, side}, {side, 0});
    }

    Triangulation result;

private:
    bool is_inside(glm::ivec2 point) const { return point.x <= last_.x && point.y <= last_.y; }

    bool is_kept(glm::ivec2 point) const { return kept_[static_cast<size_t>(point.y) * (side_ + 1) + point.x] != 0; }
    uint32_t& number_at(glm::ivec2 sample) {
        return numbers_[static_cast<size_t>(sample.y) * (last_.x + 1) + sample.x];
    }

    void number_vertices() {
        for (int y = 0; y <= last_.y; ++y) {
            for (int x = 0; x <= last_.x; ++x) {
                const bool is_corner = (x == 0 || x == side_) && (y == 0 || y == side_);
                if (is_corner || is_kept({x, y})) {
                    number_at({x, y}) = result.samples.size();
                    result.samples.emplace_back(x, y);
                }
            }
        }
    }

    /// The corners run counter-clockwise when seen from above, and the right angle is at `apex`.
    void split(glm::ivec2 start, glm::ivec2 end, glm::ivec2 apex) {
        const glm::ivec2 middle = (start + end) / 2;
        if (middle * 2 == start + end && is_kept(middle)) {
            split(apex, start, middle);
            split(end, apex, middle);
        } else if (is_inside(start) && is_inside(end) && is_inside(apex)) {
            result.triangles.emplace_back(number_at(start), number_at(end), number_at(apex));
            if (result.triangles.size() % triangles_between_checkpoints == 0) {
                checkpoint("Joining the triangles");
            }
        }
    }

    std::vector<uint8_t> kept_;
    int side_;
    glm::ivec2 last_;
    std::vector<uint32_t> numbers_; ///< Of the vertex at each sample.
};

} // namespace

Triangulation simplify(Device& device, const Buffer<float>& heights, glm::ivec2 size, float tolerance) {
    const Program program(device, "terrain/simplify.cl");
    Kernel mark_misses = program.kernel("mark_misses", {32, 4});
    Kernel keep_parents = program.kernel("keep_parents", {32, 4});
    const glm::ivec2 last = size - 1;
    const int side = static_cast<int>(std::bit_ceil<unsigned>(std::max(last.x, last.y)));
    const auto kept = device.allocate<uint8_t>(static_cast<size_t>(side + 1) * (side + 1));

    device.fill(kept, 0);
    mark_misses({size.x, size.y}, heights, Shape(size, 1).pitch, last, tolerance, side, kept);
    for (int reach = 1; reach < side; reach *= 2) {
        for (const int for_centres : {0, 1}) {
            keep_parents({side / reach + 1, side / reach + 1}, reach, for_centres, last, side, kept);
        }
    }

    std::vector<uint8_t> flags = device.read(kept);
    if (const size_t vertices = std::ranges::count(flags, 1); vertices > Triangulation::max_vertices) {
        throw InputError("the mesh would have {} vertices, and the limit is {}. Raise mesh_error or lower export_size",
                         vertices, Triangulation::max_vertices);
    }
    return std::move(Splitter(std::move(flags), side, last).result);
}

} // namespace kernelarium::terrain
