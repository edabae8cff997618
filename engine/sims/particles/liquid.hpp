#pragma once

#include "engine/compute/reduce.hpp"
#include "engine/sims/particles/tank.hpp"

namespace kernelarium::particles {

/// A dam break: a column of liquid that falls across a box.
class Liquid final : public Behaviour {
public:
    /// Matches Liquid in kernels/particles/liquid.cl.
    struct Constants {
        float rest_weight;
        float sound_speed_squared;
        float fastest;
    };

    Liquid(Device& device, const Parameters& params, uint32_t seed);

    void start(const State& state) override { tank_.stack(state, seed_); }
    void advance(const State& state, int steps) override;
    Staging staging() const override { return tank_.staging(); }
    std::vector<Figure> figures(const State& state) override;

    void substep(const State& state);
    const Tank& tank() const { return tank_; }
    const Constants& constants() const { return constants_; }

private:
    Device& device_;
    const Parameters& params_;
    uint32_t seed_;
    Program program_;
    Tank tank_;
    Constants constants_;
    Kernel find_densities_ = program_.kernel("find_densities");
    Kernel flow_ = program_.kernel("flow");
    Kernel paint_liquid_ = program_.kernel("paint_liquid");
    Reduce<float> sum_compression_{device_, "float4", "fmax(x.w - 1, 0.0f)"};
    GradientTable gradient_{device_, params_};
    Buffer<glm::vec4> dense_positions_ = device_.allocate<glm::vec4>(tank_.description().count);
};

} // namespace kernelarium::particles
