#include "engine/sims/life/timeline.hpp"

#include "engine/core/clock.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <utility>

namespace kernelarium::life {

namespace {

constexpr double slowest_frame_seconds = 0.2;
constexpr int64_t always_affordable = 64;
constexpr double pause_seconds = 0.1; // This long with no step is no accident of timing.
constexpr double travel_seconds_in_frame = 0.04;
constexpr size_t graph_samples = 600;
/// Counting reads every cell, so a large universe is counted less often.
constexpr size_t tiles_counted_in_frame = 2048;
constexpr size_t most_frames_between_samples = 20;

} // namespace

/// A window that has fallen behind real time runs fewer generations than were set, so that it still answers.
int64_t Timeline::affordable(int64_t generations, int steps) {
    const double seconds = now() - std::exchange(last_step_at_, now());
    if (steps > 1 && last_generations_ > 0) {
        const double in_time = static_cast<double>(last_generations_) * slowest_frame_seconds / seconds;
        generations = std::min(generations, std::max(static_cast<int64_t>(in_time), always_affordable));
    }
    return last_generations_ = generations;
}

void Timeline::step(int steps) {
    if (steps > 0) {
        running_at_ = now();
    } else if (now() - running_at_ > pause_seconds) {
        held_at_.reset(); // The app is paused, so its own Play and Step take over.
    }
    if (journey_) {
        travel();
    } else if (held_at_ != history_.universe().generation()) {
        held_at_.reset();
        waited_steps_ += steps;
        const int due = waited_steps_ / params_.integer("slowdown");
        waited_steps_ %= params_.integer("slowdown");
        history_.advance(affordable(int64_t{due} * params_.integer("generations_per_frame"), steps));
    }
}

void Timeline::rewind() {
    journey_.reset();
    held_at_.reset();
    history_.rewind();
}

void Timeline::save(StateWriter& state) const {
    state.add_value("life/waited_steps", waited_steps_);
}

void Timeline::restore(const StateReader& state) {
    waited_steps_ = state.value("life/waited_steps", 0, static_cast<int>(params_.describe("slowdown").limits.high));
}

void Timeline::go_to(const std::string& typed) {
    const int64_t generation = parse_count(typed).value_or(parse_number<int64_t>(typed).value_or(INT64_MAX));
    if (generation < history_.start().generation() || generation > PatternFile::max_number) {
        throw InputError("the generation must be a whole number such as 1000, 1e9 or 2^20, from {}, where this pattern "
                         "starts, to {}, and not '{}'",
                         history_.start().generation(), PatternFile::max_number, typed);
    }
    if (generation < history_.universe().generation()) {
        history_.go_back_to(generation);
    }
    journey_ = {history_.universe().generation(), generation};
}

void Timeline::travel() {
    Journey journey = *std::exchange(journey_, std::nullopt); // A failure ends it.
    Universe& universe = history_.universe();
    const double start = now();
    history_.advance(std::min(journey.stride, journey.to - universe.generation()));
    universe.population(); // Waits for the device.
    const double speed_up = std::min(travel_seconds_in_frame / (now() - start), 4.0);
    journey.stride = static_cast<int64_t>(static_cast<double>(journey.stride) * speed_up) + 1;
    if (universe.generation() < journey.to) {
        journey_ = journey;
    } else {
        held_at_ = universe.generation();
    }
}

void Timeline::sample_population() {
    Universe& universe = history_.universe();
    if (universe.generation() < sampled_generation_) {
        populations_.clear();
    }
    const size_t wait = std::min(universe.tiling().tiles.size() / tiles_counted_in_frame, most_frames_between_samples);
    if (populations_.empty() || (universe.generation() != sampled_generation_ && frames_since_sample_++ >= wait)) {
        if (populations_.size() == graph_samples) {
            populations_.erase(populations_.begin());
        }
        populations_.push_back(static_cast<float>(universe.population()));
        sampled_generation_ = universe.generation();
        frames_since_sample_ = 0;
    }
}

void Timeline::show_controls(Controls& controls) {
    const int64_t generation = history_.universe().generation();
    if (journey_) {
        const auto length = static_cast<float>(std::max<int64_t>(journey_->to - journey_->from, 1));
        controls.progress(fmt::format("{} of {}", generation, journey_->to),
                          static_cast<float>(generation - journey_->from) / length);
        if (controls.button("Cancel", "Stays at the generation reached", true)) {
            journey_.reset();
            held_at_ = generation;
        }
    } else if (controls.text_entry("Go to generation", typed_generation_)) {
        controls.requests.run_long("Going to the generation", [this] { go_to(typed_generation_); });
    }
    if (held_at_ && !journey_ &&
        controls.button(fmt::format("Holding at {}: go on", *held_at_), "Lets time run again", true)) {
        held_at_.reset();
    }
    sample_population();
    controls.plot("Population", populations_);
}

} // namespace kernelarium::life
