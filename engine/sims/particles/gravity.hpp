#pragma once

#include "engine/gpu/compute/launch_splitter.hpp"
#include "engine/primitives/reduce.hpp"
#include "engine/sims/particles/behaviour.hpp"
#include "engine/sims/particles/star_systems.hpp"

namespace kernelarium::particles {

/// Equal bodies that all attract each other.
class Gravity final : public Behaviour {
public:
    /// A step's time grows with the square of the count, so far fewer bodies are allowed than other particles.
    /// Throws InputError if these are too many.
    static void require_few(int count, bool on_gpu);

    Gravity(Device& device, const Parameters& params, uint32_t seed);

    void start(const State& state) override;
    void start_from(const State& state, const Bodies& bodies);
    void advance(const State& state, int steps) override;
    Staging staging() const override;
    void save(StateWriter& writer) const override;
    void restore(const StateReader& reader, const State& state) override;
    std::vector<Figure> figures(const State& state) override;
    void show_controls(Controls& controls) override;

    /// Kinetic and potential.
    double energy(const State& state);

private:
    /// How kernels/particles/gravity.cl is divided up.
    struct Teams {
        Teams(const Device& device, uint32_t count);

        uint32_t lanes;
        uint32_t own;
        uint32_t work_items; ///< In one team.
        uint32_t tiles;
        uint32_t padded;
    };

    void leap(const State& state, float seconds);
    void sum_pulls();
    void restart_energy(const State& state);

    static constexpr double most_pairs_in_launch = 8e10;

    Device& device_;
    const Parameters& params_;
    uint32_t seed_;
    Teams teams_;
    Program program_;
    Kernel kick_and_drift_ = program_.kernel("kick_and_drift");
    Kernel sum_pulls_ = program_.kernel("sum_pulls", teams_.work_items);
    Kernel kick_and_paint_ = program_.kernel("kick_and_paint");
    Kernel sum_nearness_ = program_.kernel("sum_nearness", teams_.work_items);
    LaunchSplitter pull_launches_{device_, most_pairs_in_launch, "Summing the pulls"};
    LaunchSplitter energy_launches_{device_, most_pairs_in_launch, "Summing the energy"};
    Reduce<float> sum_{device_, "float", "x"};
    Reduce<float> sum_squared_speeds_{device_, "float4", "dot(x.xyz, x.xyz)"};
    GradientTable gradient_{device_, params_};
    Buffer<float> places_ = device_.allocate<float>(3 * size_t{teams_.padded});
    Buffer<int64_t> pulls_ = device_.allocate<int64_t>(3 * size_t{teams_.padded});
    Buffer<float> nearness_ = device_.allocate<float>(teams_.padded);

    float softening_ = 0; ///< The one that the pulls and the first energy were worked out with.
    double first_energy_ = 0;
    bool has_moved_ = false; ///< Since the drift was last measured.
    std::vector<float> drifts_;
};

} // namespace kernelarium::particles
