// Golly's macrocell format: a quadtree with one node on each line, children first. Equal squares share a node, so a
// small file can describe more cells than any memory holds, and the tiles are counted before any is made.

#include "engine/core/error.hpp"
#include "engine/core/progress.hpp"
#include "engine/formats/life/readers.hpp"

#include <algorithm>
#include <array>

namespace kernelarium::life {

namespace {

constexpr int picture_level = 3;
constexpr int picture_side = 1 << picture_level;
constexpr int max_level = 62;
constexpr size_t max_lines = 30'000'000;

/// A square of side 2^level.
struct Node {
    int level = 0;
    std::array<int64_t, 4> quarters{}; ///< Node numbers in reading order; at level 1, states.
    uint64_t picture = 0;              ///< The cells of a two-state leaf, a byte for each row.
    double tiles = 0;                  ///< How many it has cells in.
    bool is_child = false;
};

class Quadtree {
public:
    void add_picture(std::string_view line) {
        Node node{.level = picture_level};
        int x = 0;
        int y = 0;
        for (const char symbol : line) {
            if (symbol == '$') {
                x = 0;
                ++y;
            } else if ((symbol != '.' && symbol != '*') || x >= picture_side || y >= picture_side) {
                throw InputError("a leaf must be up to 8 rows of up to 8 of . and *");
            } else {
                node.picture |= uint64_t{symbol == '*'} << (y * picture_side + x++);
            }
        }
        node.tiles = node.picture != 0 ? 1 : 0;
        nodes_.push_back(node);
    }

    void add_branch(std::string_view line, const Rule& rule) {
        const auto words = words_of(line);
        if (words.size() != 5) {
            throw InputError("expected a level and four node numbers. Is the file cut short?");
        }
        const int64_t level = read_integer(words[0], "a level");
        if (level < 1 || level > max_level) {
            throw InputError("the size of a node must be from 2^1 to 2^{}", max_level);
        }
        Node node{.level = static_cast<int>(level)};
        for (int i = 0; i < 4; ++i) {
            const int64_t quarter = node.quarters[i] = read_integer(words[i + 1], "a node's number");
            if (level == 1) {
                require_state(rule, quarter);
                highest_state_ = std::max(highest_state_, quarter);
                node.tiles += static_cast<double>(quarter);
            } else if (quarter != 0) {
                node.tiles += adopt(quarter, node.level - 1).tiles;
            }
        }
        node.tiles = level <= tile_shift ? std::min(node.tiles, 1.0) : node.tiles;
        nodes_.push_back(node);
    }

    int64_t highest_state() const { return highest_state_; }

    /// With the middle of the root at (0, 0).
    void expand(Pattern& cells, size_t max_cell_bytes) {
        // In a whole file, only the root has no parent; after most cuts, several have none.
        if (nodes_.size() > 1 && !std::all_of(nodes_.begin() + 1, nodes_.end() - 1, std::mem_fn(&Node::is_child))) {
            throw InputError("the pattern is cut short: its last node does not hold all the others");
        }
        Pattern::require_room(nodes_.back().tiles, cells.planes(), max_cell_bytes);
        const int64_t half = (int64_t{1} << nodes_.back().level) / 2;
        require_within_reach(std::ssize(nodes_) - 1, {-half, -half});
        paint(std::ssize(nodes_) - 1, {-half, -half}, cells);
    }

private:
    Node& adopt(int64_t number, int level) {
        if (number < 0 || number >= std::ssize(nodes_) || nodes_[number].level != level) {
            throw InputError("node {} is not an earlier node of level {}", number, level);
        }
        nodes_[number].is_child = true;
        return nodes_[number];
    }

    /// Only a few nodes of each level lie across the edge of that square, so this is quick.
    void require_within_reach(int64_t number, Point corner) const {
        constexpr Box reach{{-Pattern::reach, -Pattern::reach}, {Pattern::reach, Pattern::reach}};
        const Node& node = nodes_[number];
        const int64_t side = int64_t{1} << node.level;
        if (node.tiles == 0 || reach.contains(Box{corner, corner + Point{side, side}})) {
            return;
        }
        if (node.level <= tile_shift) {
            return Pattern::require_within_reach(tile_of(corner));
        }
        for (int i = 0; i < 4; ++i) {
            require_within_reach(node.quarters[i], corner + Point{i % 2 * (side / 2), i / 2 * (side / 2)});
        }
    }

    void paint(int64_t number, Point corner, Pattern& cells) {
        const Node& node = nodes_[number];
        if (node.tiles == 0) {
            return;
        }
        if (node.level == tile_shift && corner_of(tile_of(corner)) == corner) {
            checkpoint("Laying out the pattern", static_cast<double>(cells.tiles().size()) / nodes_.back().tiles);
            const auto [first, is_new] = painted_.try_emplace(number, tile_of(corner));
            if (!is_new) {
                cells.tile(tile_of(corner)) = cells.tile(first->second);
                return;
            }
        }
        for (uint64_t left = node.picture; left != 0; left &= left - 1) {
            const int bit = std::countr_zero(left);
            cells.set(corner + Point{bit % picture_side, bit / picture_side}, 1);
        }
        const int64_t half = int64_t{1} << (node.level - 1);
        for (int i = 0; i < 4; ++i) {
            const Point quarter = corner + Point{i % 2 * half, i / 2 * half};
            if (node.level == 1) {
                cells.set(quarter, static_cast<int>(node.quarters[i]));
            } else {
                paint(node.quarters[i], quarter, cells);
            }
        }
    }

    std::vector<Node> nodes_{Node{}};  ///< Node 0 is any empty square.
    std::map<int64_t, Point> painted_; ///< Where each tile-sized node first went, to copy it from.
    int64_t highest_state_ = 0;
};

} // namespace

PatternFile read_macrocell(Lines& lines, size_t max_cell_bytes) {
    if (count_line_ends(lines.rest()) > max_lines) {
        throw InputError("the pattern's size is over the limit of {} lines", max_lines);
    }
    PatternFile file{.origin = {0, 1}};
    Quadtree tree;
    for (; !lines.at_end(); lines.next()) {
        const std::string_view line = lines.line();
        const std::string tag = uppercase(trim(line.substr(0, 3)));
        if (tag == "#R") {
            file.rule = Rule::parse(line.substr(2));
        } else if (tag == "#G") {
            file.generation = read_integer(line.substr(2), "the generation");
        } else if (line.find_first_of(".*$") == 0) {
            tree.add_picture(line);
        } else if (!line.empty() && line.find_first_of("#[") != 0) {
            tree.add_branch(line, file.rule);
        }
    }
    require_state(file.rule, tree.highest_state()); // A later line may have changed the rule.
    file.cells = Pattern(file.rule.planes());
    tree.expand(file.cells, max_cell_bytes);
    return file;
}

} // namespace kernelarium::life
