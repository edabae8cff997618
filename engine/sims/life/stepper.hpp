#pragma once

#include "engine/gpu/compute/kernel.hpp"
#include "engine/sims/life/plan.hpp"

namespace kernelarium::life {

/// The stepping kernels for one rule.
class Stepper {
public:
    Stepper(Device& device, const Rule& rule);

    void divide(const Tiling& tiling);

    /// Runs as many of `generations` as fit in one launch, and returns that number. It may swap the two buffers.
    int launch(Buffer<Block>& cells, Buffer<Block>& spare, int64_t generations, int parity);

private:
    /// Each is built when first needed.
    Kernel& patch_kernel(PatchShape shape);
    int step_patches(Buffer<Block>& cells, Buffer<Block>& spare, int64_t generations, int depth, int parity);

    Device* device_;
    std::string prelude_;
    int farthest_; ///< A pass looks only once around a torus.
    int strip_depth_;
    int most_patch_rows_;
    Kernel step_strips_;
    std::map<PatchShape, Kernel> patch_kernels_;
    Buffer<Column> columns_;
    Buffer<uint32_t> progress_;
    Spacing spacing_;
    Division strips_;
    std::optional<Division> patches_;
};

} // namespace kernelarium::life
