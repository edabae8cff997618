#pragma once

#include "engine/scene/controls.hpp"
#include "engine/sims/life/edit_history.hpp"

namespace kernelarium::life {

/// Moves a universe through time, at the set speed or towards a chosen generation, and graphs its population.
class Timeline {
public:
    Timeline(EditHistory& history, const Parameters& params) : history_(history), params_(params) {}

    void step(int steps);
    /// Gets there a little in each frame, paused or not. An earlier generation is reached from one before it.
    void go_to(const std::string& typed);
    void rewind();
    void save(StateWriter& state) const;
    void restore(const StateReader& state);
    void show_controls(Controls& controls);

private:
    struct Journey {
        int64_t from;
        int64_t to;
        int64_t stride = 1; ///< Generations in a frame.
    };

    int64_t affordable(int64_t generations, int steps);
    void travel();
    void sample_population();

    EditHistory& history_;
    const Parameters& params_;
    int waited_steps_ = 0;
    int64_t last_generations_ = 0;
    double last_step_at_ = 0;
    std::optional<Journey> journey_;
    std::string typed_generation_ = "1000";
    std::optional<int64_t> held_at_; ///< Where a journey ended. Time stays there until the user moves it on.
    double running_at_ = 0;

    std::vector<float> populations_;
    int64_t sampled_generation_ = 0;
    size_t frames_since_sample_ = 0;
};

} // namespace kernelarium::life
