#include "engine/sims/particles/behaviour.hpp"

#include <fmt/core.h>

namespace kernelarium::particles {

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

const Buffer<uint32_t>& GradientTable::buffer() {
    if (source_ != params_.text("colors")) {
        source_ = params_.text("colors");
        std::vector<uint32_t> packed;
        for (const glm::vec4& light : params_.gradient("colors").linear_table(size)) {
            packed.push_back(glm::packUnorm4x8({glm::sqrt(glm::vec3(light)), light.a}));
        }
        device_.write(table_, packed);
    }
    return table_;
}

Program build_program(Device& device, const Parameters& params, std::string_view file, const std::string& prelude,
                      std::string_view options) {
    return {device, fmt::format("particles/{}", file),
            params.declaration() + define("GRADIENT_SIZE", GradientTable::size) + prelude, options};
}

} // namespace kernelarium::particles
