#include "engine/sims/particles/behaviour.hpp"

namespace kernelarium::particles {

const Buffer<uint32_t>& GradientTable::buffer() {
    if (source_ != params_.text("colors")) {
        source_ = params_.text("colors");
        std::vector<uint32_t> packed;
        for (const glm::vec4& light : params_.gradient("colors").linear_table(gradient_size)) {
            packed.push_back(glm::packUnorm4x8({glm::sqrt(glm::vec3(light)), light.a}));
        }
        device_.write(table_, packed);
    }
    return table_;
}

} // namespace kernelarium::particles
