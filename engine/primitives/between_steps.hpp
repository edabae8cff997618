#pragma once

#include "engine/gpu/compute/kernel.hpp"

#include <glm/vec4.hpp>

namespace kernelarium {

/// Moves points back along their last step while they are drawn, and then returns them exactly.
class BetweenSteps {
public:
    explicit BetweenSteps(Device& device) : device_(device) {}

    /// Before the points take `steps`, which may be none. `lag` is Frame::lag.
    void note_start(const Buffer<glm::vec4>& places, int steps, float lag);
    /// After those steps, each of which stands for `seconds` of the velocities.
    void move_back(const Buffer<glm::vec4>& places, const Buffer<glm::vec4>& velocities, float seconds, float lag);
    /// Before anything but drawing reads them.
    void restore(const Buffer<glm::vec4>& places);

private:
    Device& device_;
    std::optional<Kernel> move_back_;
    Buffer<glm::vec4> earlier_;
    Buffer<glm::vec4> true_places_;
    int steps_ = 0; ///< Since `earlier_`, or 0 if that is out of date.
    bool has_moved_ = false;
};

} // namespace kernelarium
