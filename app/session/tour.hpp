#pragma once

#include "engine/scene/recipe.hpp"

namespace kernelarium {

/// The built-in presets, round and round, taking one from each simulation in turn.
class Tour {
public:
    static constexpr int steps_at_each_stop = 480;

    /// `only` may be null.
    explicit Tour(const SimulationType* only);

    /// Moves to the next stop, or at first to the first.
    SceneRequest next();
    const BuiltInPreset& stop() const { return *stops_.back(); }

    void count(int steps) { steps_ += steps; }
    float share_of_stop() const { return static_cast<float>(steps_) / steps_at_each_stop; }
    bool is_due() const { return steps_ >= steps_at_each_stop; }

private:
    std::vector<const BuiltInPreset*> stops_; ///< The next is first, and the present one last.
    int steps_ = 0;
};

} // namespace kernelarium
