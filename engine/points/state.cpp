#include "engine/points/state.hpp"

namespace kernelarium::points {

State State::allocate(Device& device, size_t count) {
    return {device.allocate<glm::vec4>(count), device.allocate<glm::vec4>(count), device.allocate<uint32_t>(count)};
}

State State::allocate_drawn(Device& device, size_t count) {
    return {.positions = device.allocate<glm::vec4>(count), .colors = device.allocate<uint32_t>(count)};
}

void State::clear(Device& device) const {
    device.fill(positions, glm::vec4(0));
    device.fill(velocities, glm::vec4(0));
    device.fill(colors, 0);
}

Program build_program(Device& device, const Parameters& params, std::string_view file, const std::string& prelude,
                      std::string_view options) {
    return {device, fmt::format("particles/{}", file),
            params.declaration() + define("GRADIENT_SIZE", gradient_size) + prelude, options};
}

} // namespace kernelarium::points
