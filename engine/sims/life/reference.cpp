#include "engine/sims/life/reference.hpp"

#include <algorithm>

namespace kernelarium::life {

namespace {

/// A byte for each cell, with a border of one cell.
class Board {
public:
    explicit Board(const Box& box) : width(box.width()), height(box.height()), states_((width + 2) * (height + 2)) {}

    uint8_t& at(int64_t x, int64_t y) { return states_[(y + 1) * (width + 2) + x + 1]; }

    void wrap_border() {
        for (int64_t y = 0; y < height; ++y) {
            at(-1, y) = at(width - 1, y);
            at(width, y) = at(0, y);
        }
        std::copy_n(&at(-1, height - 1), width + 2, &at(-1, -1));
        std::copy_n(&at(-1, 0), width + 2, &at(-1, height));
    }

    int next_state(int64_t x, int64_t y, const Transitions& transitions, int states) {
        unsigned alive = 0;
        for (int i = 0; i < 9; ++i) {
            alive |= unsigned{at(x + i % 3 - 1, y + i / 3 - 1) == 1} << i;
        }
        const int state = at(x, y);
        if (state <= 1 && transitions[alive]) {
            return 1;
        }
        return state == 0 ? 0 : (state + 1) % states;
    }

    int64_t width;
    int64_t height;

private:
    std::vector<uint8_t> states_;
};

} // namespace

Pattern run_plainly(const Pattern& cells, const Rule& rule, const Box& box, int64_t from_generation, int generations) {
    Board board(box);
    cells.cropped(box).for_each_run([&](Point first, int length, int state) {
        std::fill_n(&board.at(first.x - box.low.x, first.y - box.low.y), length, state);
    });
    Board next(box);
    for (int64_t generation = from_generation; generation < from_generation + generations; ++generation) {
        if (rule.grid && rule.grid->wraps) {
            board.wrap_border();
        }
        const Transitions transitions = rule.stored_transitions(static_cast<int>(generation & 1));
        for (int64_t y = 0; y < board.height; ++y) {
            for (int64_t x = 0; x < board.width; ++x) {
                next.at(x, y) = static_cast<uint8_t>(board.next_state(x, y, transitions, rule.states));
            }
        }
        std::swap(board, next);
    }
    Pattern result(rule.planes());
    for (int64_t y = 0; y < board.height; ++y) {
        for (int64_t x = 0; x < board.width; ++x) {
            if (board.at(x, y) != 0) {
                result.set(box.low + Point{x, y}, board.at(x, y));
            }
        }
    }
    return result;
}

} // namespace kernelarium::life
