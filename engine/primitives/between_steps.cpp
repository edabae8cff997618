#include "engine/primitives/between_steps.hpp"

namespace kernelarium {

void BetweenSteps::note_start(const Buffer<glm::vec4>& places, int steps, float lag) {
    if (steps == 0) {
        return;
    }
    const bool has_room = !earlier_.empty() || 4 * places.bytes() < device_.bytes_free();
    steps_ = lag > 0 && has_room ? steps : 0;
    if (steps_ > 0) {
        device_.reserve(earlier_, places.size());
        device_.reserve(true_places_, places.size());
        device_.copy(places, earlier_, places.size());
    }
}

void BetweenSteps::move_back(const Buffer<glm::vec4>& places, const Buffer<glm::vec4>& velocities, float seconds,
                             float lag) {
    if (steps_ == 0 || lag == 0) {
        return;
    }
    if (!move_back_) {
        move_back_ = Program(device_, "common/between_steps.cl").kernel("move_back");
    }
    const auto count = static_cast<uint32_t>(places.size());
    (*move_back_)(work_items_for(device_, count).moving(5 * places.bytes()), count, lag / steps_, seconds * steps_,
                  earlier_, velocities, places, true_places_);
    has_moved_ = true;
}

void BetweenSteps::restore(const Buffer<glm::vec4>& places) {
    if (std::exchange(has_moved_, false)) {
        device_.copy(true_places_, places, places.size());
    }
}

} // namespace kernelarium
