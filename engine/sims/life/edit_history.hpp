#pragma once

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
    /// Back to the start, with the edits that were made there.
    void rewind();

    /// The cells of a box, ready to be written out.
    PatternFile copy(const Box& box);

    /// `change` gets at least the cells of `box`, and may alter only those. With `continues`, this edit and the last
    /// are undone together. False if no cell changed.
    bool edit(const Box& box, const std::function<void(Pattern&)>& change, bool continues = false);
    /// Takes back the last edit, and the generations since. False if there is none.
    bool undo();
    bool redo();
    int64_t edits_made() const { return edits_made_; }

    bool has_unsaved_edits() const { return standing_edits_ > 0 && !is_saved_; }
    void mark_saved() { is_saved_ = true; }

private:
    /// The tiles that an edit replaced; or, with a generation, all the cells as they were before time moved on.
    struct Memento {
        Pattern cells;
        std::optional<int64_t> generation;
    };

    void leave_generation();
    void remember(Memento memento);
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
    bool is_saved_ = false;
};

} // namespace kernelarium::life
