#pragma once

#include "engine/primitives/reduce.hpp"
#include "engine/sims/particles/tank.hpp"
#include "kernels/particles.hpp"

namespace kernelarium::particles {

/// A dam break: a column of liquid that falls across a box.
class Liquid final : public Tank {
public:
    using Constants = particles_cl::Liquid;

    Liquid(Device& device, const Parameters& params, uint32_t seed);

    std::vector<Figure> figures(const State& state) override;

    const Constants& constants() const { return constants_; }

private:
    void move(const State& state) override;
    void paint(const State& state, const Buffer<uint32_t>& gradient) override;

    Constants constants_;
    Kernel find_densities_ = program().kernel("find_densities");
    Kernel flow_ = program().kernel("flow");
    Kernel paint_liquid_ = program().kernel("paint_liquid");
    Reduce<float> sum_compression_;
    Buffer<glm::vec4> dense_positions_;
};

} // namespace kernelarium::particles
