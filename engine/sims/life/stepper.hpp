#pragma once

#include "engine/compute/kernel.hpp"
#include "engine/sims/life/tiling.hpp"

namespace kernelarium::life {

/// The stepping kernel for one rule, and the division of a tiling into its strips (see kernels/life/strip.cl).
class Stepper {
public:
    Stepper(Device& device, const Rule& rule, const std::optional<BoundedGrid>& grid);

    void divide(const Tiling& tiling);

    /// Runs as many of `generations` as fit in one pass over memory, and returns that number.
    int pass(const Buffer<Block>& from, const Buffer<Block>& to, int64_t generations, int parity);

private:
    struct Plan {
        int columns;
        int column_rows;
        int band_rows;
        int team_lanes;
        int overlap;
    };

    Device* device_;
    int depth_;
    Kernel step_strips_;
    Buffer<Column> columns_;
    Spacing spacing_;
    Plan plan_{};
    size_t work_items_ = 0;
};

} // namespace kernelarium::life
