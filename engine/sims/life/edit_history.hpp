#pragma once

#include "engine/sims/life/saved_cells.hpp"
#include "engine/sims/life/start.hpp"

#include <deque>

namespace kernelarium::life {

/// A universe with a past: it can be edited, undone, and rewound to its start.
class EditHistory {
public:
    EditHistory(Device& device, Parameters& params, uint32_t seed, const std::any& document);

    Universe& universe() { return *universe_; }
    const Start& start() const { return start_; }
    /// Keeps the cells, apart from those in states that the rule lacks. The grid must be the same.
    void set_rule(const Rule& rule);

    void advance(int64_t generations);
    /// Back to the last edit, or without one to the start. Throws InputError if its cells were too many to keep.
    void rewind();
    /// Back to `generation` or before it, and no further than need be. rewind() then returns to the last edit.
    void go_back_to(int64_t generation);

    /// The cells of a box, ready to be written out.
    PatternFile copy(const Box& box);

    /// `change` gets at least the cells of `box`, and may alter only those. With `continues`, this edit and the last
    /// are undone together. False if no cell changed.
    bool edit(const Box& box, const std::function<void(Pattern&)>& change, bool continues = false);
    /// Takes back the last edit, and the generations since. False if there is none.
    bool undo();
    bool redo();
    int64_t edits_made() const { return edits_made_; }

    /// As Simulation::work_version().
    int64_t work_version() const { return standing_edits_ > 0 ? writes_ : 0; }
    /// Whether the cells are still as the last edit left them.
    bool is_at_last_edit() const { return !undo_.empty() && !undo_.back().generation; }

    void save(StateWriter& state);
    void restore(const StateReader& state);

private:
    /// The tiles that an edit replaced; or, with a generation, all the cells as they were before time moved on.
    struct Memento {
        std::shared_ptr<const Pattern> cells;
        std::optional<int64_t> generation;
    };

    /// Mementos stay as they are when the rule changes, in case it changes back.
    Pattern for_rule(const Pattern& cells) const;
    void return_to(const Memento& moment);
    void return_to_start();
    /// The cells after the last edit, unless time has not moved since.
    std::optional<Memento> last_edit() const;
    void leave_generation();
    void remember(Pattern cells, std::optional<int64_t> generation = {});
    void write(const Pattern& tiles);
    Pattern exchange(const Pattern& tiles);

    Device* device_;
    const Parameters* params_;
    std::unique_ptr<Universe> universe_;
    Start start_;
    Pattern start_edits_;
    std::deque<Memento> undo_;
    std::vector<Pattern> redo_;
    int64_t edits_made_ = 0;
    int64_t standing_edits_ = 0; ///< Those that have not been undone.
    int64_t writes_ = 0;
    std::optional<Memento> restored_edit_; ///< The last of a saved scene's. It cannot be undone.
    bool has_forgotten_edit_ = false;      ///< One after the start, which no memento holds.
};

} // namespace kernelarium::life
