#include "engine/sims/life/edit_history.hpp"

#include "engine/core/error.hpp"

namespace kernelarium::life {

namespace {

constexpr size_t most_undo_steps = 1000;
constexpr size_t most_undo_tiles = 1 << 17; // 256 MB of two-state cells.

/// The tiles of `cells` in the places where `model` has any.
Pattern tiles_like(const Pattern& model, const Pattern& cells) {
    Pattern result(cells.planes());
    for (const auto& [place, unused] : model.tiles()) {
        Pattern::Tile& tile = result.tile(place);
        if (const auto found = cells.tiles().find(place); found != cells.tiles().end()) {
            tile = found->second;
        }
    }
    return result;
}

void overwrite(Pattern& cells, const Pattern& tiles) {
    for (const auto& [place, tile] : tiles.tiles()) {
        cells.tile(place) = tile;
    }
}

} // namespace

EditHistory::EditHistory(Device& device, Parameters& params, uint32_t seed, const std::any& document)
    : device_(&device), params_(&params), universe_(std::make_unique<Universe>(device, settle_rule(params))),
      start_(universe_->rule(), params, seed, document), start_edits_(universe_->rule().planes()) {
    universe_->set_memory_limit(memory_limit(params));
    start_.fill(*universe_, true);
}

void EditHistory::set_rule(const Rule& rule) {
    if (rule.states == universe_->rule().states) {
        universe_->set_rule(rule);
        return;
    }
    auto next = std::make_unique<Universe>(*device_, rule);
    next->set_memory_limit(memory_limit(*params_));
    next->start(universe_->read().for_rule(rule.planes(), rule.states), universe_->generation());
    universe_ = std::move(next);
    start_edits_ = for_rule(start_edits_);
}

Pattern EditHistory::for_rule(const Pattern& cells) const {
    return cells.for_rule(universe_->rule().planes(), universe_->rule().states);
}

void EditHistory::advance(int64_t generations) {
    if (generations > 0) {
        leave_generation();
        universe_->advance(generations);
    }
}

std::optional<EditHistory::Memento> EditHistory::last_edit() const {
    return undo_.empty() ? restored_edit_ : is_at_last_edit() ? std::nullopt : std::optional(undo_.back());
}

void EditHistory::return_to(const Memento& moment) {
    universe_->start(for_rule(*moment.cells), *moment.generation);
    redo_.clear();
    if (!undo_.empty()) {
        undo_.pop_back();
    }
}

void EditHistory::return_to_start() {
    leave_generation();
    if (has_forgotten_edit_) {
        throw InputError(
            "this universe is too large to go back in without losing what you have drawn. Reset starts it again");
    }
    start_.fill(*universe_, false);
    universe_->write(start_edits_);
}

void EditHistory::rewind() {
    if (const auto moment = last_edit()) {
        return_to(*moment);
    } else if (!is_at_last_edit()) {
        return_to_start();
    }
}

void EditHistory::go_back_to(int64_t generation) {
    if (const auto moment = last_edit(); moment && *moment->generation <= generation) {
        return_to(*moment);
    } else {
        return_to_start();
    }
}

void EditHistory::save(StateWriter& state) {
    save_cells(state, "cells", *universe_);
    state.add_value("cells/generation", universe_->generation());
    if (standing_edits_ > 0) {
        save_cells(state, "drawn_at_start", std::make_shared<Pattern>(start_edits_));
    }
    if (const auto moment = last_edit()) {
        save_cells(state, "last_edit", moment->cells);
        state.add_value("last_edit/generation", *moment->generation);
    }
}

void EditHistory::restore(const StateReader& state) {
    const auto moment = [&](const std::string& name) {
        return Memento{std::make_shared<Pattern>(restore_cells(state, name)), restore_generation(state, name)};
    };
    const Memento present = moment("cells");
    state.require(present.cells->planes() == universe_->rule().planes(), "cells/planes");
    universe_->start(*present.cells, *present.generation, true);
    if (state.has("drawn_at_start/rows")) {
        start_edits_ = for_rule(restore_cells(state, "drawn_at_start"));
        restored_edit_ = state.has("last_edit/rows") ? moment("last_edit") : present;
        standing_edits_ = writes_ = 1;
    }
}

PatternFile EditHistory::copy(const Box& box) {
    Pattern cells = universe_->read(tiles_of(box));
    return {universe_->rule(), box.contains(universe_->extent()) ? std::move(cells) : cells.cropped(box),
            start_.origin(), universe_->generation()};
}

/// An edit can be undone only in the cells that it was made in, so those are kept when time moves on.
void EditHistory::leave_generation() {
    redo_.clear();
    if (is_at_last_edit() && universe_->tiling().tiles.size() <= most_undo_tiles) {
        remember(universe_->read(), universe_->generation());
    } else if (is_at_last_edit()) {
        has_forgotten_edit_ |= universe_->generation() != start_.generation();
        restored_edit_.reset();
        undo_.clear();
    }
}

void EditHistory::remember(Pattern cells, std::optional<int64_t> generation) {
    undo_.push_back({std::make_shared<Pattern>(std::move(cells)), generation});
    size_t tiles = 0;
    for (const Memento& kept : undo_) {
        tiles += kept.cells->tiles().size() * kept.cells->planes();
    }
    const auto is_too_much = [&] { return tiles > most_undo_tiles || undo_.size() > most_undo_steps; };
    while (!undo_.empty() && (undo_.front().generation || (undo_.size() > 2 && is_too_much()))) {
        tiles -= undo_.front().cells->tiles().size() * undo_.front().cells->planes();
        undo_.pop_front();
    }
}

void EditHistory::write(const Pattern& tiles) {
    universe_->write(tiles);
    ++writes_;
    if (universe_->generation() == start_.generation()) {
        overwrite(start_edits_, tiles);
    }
}

bool EditHistory::edit(const Box& box, const std::function<void(Pattern&)>& change, bool continues) {
    const Pattern before = universe_->read(tiles_of(box));
    Pattern after = before;
    change(after);
    if (after == before) {
        return false;
    }
    write(after);
    Pattern replaced = tiles_like(after, before);
    if (continues && is_at_last_edit()) {
        overwrite(replaced, for_rule(*undo_.back().cells));
        undo_.pop_back();
    } else {
        ++edits_made_;
        ++standing_edits_;
    }
    remember(std::move(replaced));
    redo_.clear();
    return true;
}

/// Writes these tiles, and returns the ones that they replace.
Pattern EditHistory::exchange(const Pattern& tiles) {
    Box places;
    for (const auto& [place, tile] : tiles.tiles()) {
        places = places.joined({place, place + Point{1, 1}});
    }
    Pattern replaced = tiles_like(tiles, universe_->read(places));
    write(for_rule(tiles));
    return replaced;
}

bool EditHistory::undo() {
    if (!undo_.empty() && !is_at_last_edit()) {
        return_to(undo_.back());
    }
    if (undo_.empty()) {
        return false;
    }
    redo_.push_back(exchange(*undo_.back().cells));
    undo_.pop_back();
    --standing_edits_;
    return true;
}

bool EditHistory::redo() {
    if (redo_.empty()) {
        return false;
    }
    remember(exchange(redo_.back()));
    redo_.pop_back();
    ++standing_edits_;
    return true;
}

} // namespace kernelarium::life
