#pragma once

#include "engine/sims/life/tiling.hpp"
#include "kernels/life.hpp"

namespace kernelarium::life {

constexpr int gpu_team = 32;
constexpr int widest_cpu_team = 64;
constexpr int patch_group = 256;

/// How a tiling is divided among teams.
struct Plan : life_cl::Plan {
    int64_t teams() const;
    /// How far apart, at most, the numbers of two teams are if one reads the other's cells.
    int64_t reach() const;
};

/// How one launch of patches comes to make many passes, as in kernels/life/schedule.cl.
enum class Passes { one, resident, queued };

/// The lanes across a patch, and the rows in each, as in kernels/life/step_patches.cl.
struct PatchShape {
    int lanes = 0;
    int rows = 0;
    Passes passes = Passes::one;

    auto operator<=>(const PatchShape&) const = default;
};

/// A plan, with an estimate of the time that a pass takes. The unit is one row of every lane, for one generation.
struct Division {
    Plan plan;
    int depth = 0;
    double time_for_pass = 0;
    double time_for_generation = 0;
    PatchShape shape;

    double mean_time(int generations) const { return time_for_pass / generations + time_for_generation; }
};

Division divide_into_strips(const Tiling& tiling, int compute_units, bool is_gpu, int depth);

/// With at most `most_rows` in a lane. Nothing if the universe is too large for patches.
std::optional<Division> divide_into_patches(const Tiling& tiling, int compute_units, int most_rows, bool can_wait);

} // namespace kernelarium::life
