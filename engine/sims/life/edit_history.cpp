#include "engine/sims/life/edit_history.hpp"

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
    start_edits_ = start_edits_.for_rule(rule.planes(), rule.states);
    undo_.clear();
    redo_.clear();
}

void EditHistory::advance(int64_t generations) {
    if (generations > 0) {
        leave_generation();
        universe_->advance(generations);
    }
}

void EditHistory::rewind() {
    leave_generation();
    start_.fill(*universe_, false);
    universe_->write(start_edits_);
}

PatternFile EditHistory::copy(const Box& box) {
    Pattern cells = universe_->read(tiles_of(box));
    return {universe_->rule(), box.contains(universe_->extent()) ? std::move(cells) : cells.cropped(box),
            start_.origin(), universe_->generation()};
}

/// An edit can be undone only in the cells that it was made in, so those are kept when time moves on.
void EditHistory::leave_generation() {
    redo_.clear();
    if (universe_->tiling().tiles.size() > most_undo_tiles) {
        undo_.clear();
    } else if (!undo_.empty() && !undo_.back().generation) {
        remember({universe_->read(), universe_->generation()});
    }
}

void EditHistory::remember(Memento memento) {
    undo_.push_back(std::move(memento));
    size_t tiles = 0;
    for (const Memento& kept : undo_) {
        tiles += kept.cells.tiles().size() * kept.cells.planes();
    }
    const auto is_too_much = [&] { return tiles > most_undo_tiles || undo_.size() > most_undo_steps; };
    while (!undo_.empty() && (undo_.front().generation || (undo_.size() > 2 && is_too_much()))) {
        tiles -= undo_.front().cells.tiles().size() * undo_.front().cells.planes();
        undo_.pop_front();
    }
}

void EditHistory::write(const Pattern& tiles) {
    universe_->write(tiles);
    is_saved_ = false;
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
    if (continues && !undo_.empty() && !undo_.back().generation) {
        overwrite(replaced, undo_.back().cells);
        undo_.pop_back();
    } else {
        ++edits_made_;
        ++standing_edits_;
    }
    remember({std::move(replaced)});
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
    write(tiles);
    return replaced;
}

bool EditHistory::undo() {
    if (!undo_.empty() && undo_.back().generation) {
        universe_->start(undo_.back().cells, *undo_.back().generation);
        undo_.pop_back();
        redo_.clear();
    }
    if (undo_.empty()) {
        return false;
    }
    redo_.push_back(exchange(undo_.back().cells));
    undo_.pop_back();
    --standing_edits_;
    return true;
}

bool EditHistory::redo() {
    if (redo_.empty()) {
        return false;
    }
    remember({exchange(redo_.back())});
    redo_.pop_back();
    ++standing_edits_;
    return true;
}

} // namespace kernelarium::life
