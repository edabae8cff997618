#include "engine/sims/life/stepper.hpp"

#include "engine/sims/life/rule_source.hpp"

#include <algorithm>

namespace kernelarium::life {

namespace {

constexpr int cpu_depth = 32;

bool has_dead_edges(const Rule& rule) {
    return rule.grid && !rule.grid->wraps;
}

/// How many registers of a GPU's work-item can hold cells. Without PTX, the safe guess is few.
int spare_registers(const Device& device) {
    return device.info().has_ptx ? 160 : 48;
}

int pipeline_depth(const Device& device, const Rule& rule) {
    const int for_other_uses = 8 * (rule.planes() - 1 + (has_dead_edges(rule) ? 1 : 0));
    const int for_a_stage = 4 * (rule.planes() + (uses_sums(rule) ? 4 : 7));
    return device.is_gpu() ? std::max((spare_registers(device) - for_other_uses) / for_a_stage, 1) : cpu_depth;
}

/// Patches have room only for two-state sums. Dead edges and a second circuit need registers too.
int most_patch_rows(const Device& device, const Rule& rule) {
    const bool has_patches = device.is_gpu() && uses_sums(rule) && rule.planes() == 1;
    return has_patches ? spare_registers(device) / (has_dead_edges(rule) || rule.alternates() ? 8 : 4) : 0;
}

std::string prelude_for(const Device& device, const Rule& rule) {
    const bool has_lop3 = device.info().has_ptx && device.is_gpu();
    return rule_source(rule, has_lop3 ? 3 : 2) + define("HAS_LOP3", has_lop3) +
           define("DEAD_EDGES", has_dead_edges(rule));
}

Kernel build_strips(Device& device, const std::string& prelude, int depth) {
    const int group = !device.is_gpu() ? 1 : device.info().has_ptx ? 4 * gpu_team : gpu_team;
    const std::string sizes =
        define("DEPTH", depth) + define("GROUP", group) + define("TEAM", device.is_gpu() ? gpu_team : widest_cpu_team);
    return Program(device, device.is_gpu() ? "life/step_gpu.cl" : "life/step_cpu.cl", prelude + sizes)
        .kernel("step_strips", group);
}

} // namespace

Stepper::Stepper(Device& device, const Rule& rule)
    : device_(&device), prelude_(prelude_for(device, rule)),
      farthest_(rule.grid && rule.grid->wraps ? std::min(rule.grid->width, rule.grid->height) : tile_side),
      strip_depth_(pipeline_depth(device, rule)), most_patch_rows_(most_patch_rows(device, rule)),
      step_strips_(build_strips(device, prelude_, strip_depth_)) {}

void Stepper::divide(const Tiling& tiling) {
    if (columns_.size() < tiling.columns.size()) {
        columns_ = device_->allocate<Column>(2 * tiling.columns.size());
    }
    device_->write(columns_, tiling.columns);
    spacing_ = tiling.spacing;
    const auto units = static_cast<int>(device_->info().compute_units);
    strips_ = divide_into_strips(tiling, units, device_->is_gpu(), strip_depth_);
    patches_ = divide_into_patches(tiling, units, most_patch_rows_);
}

Kernel& Stepper::patch_kernel(PatchShape shape) {
    if (!step_patches_.contains(shape)) {
        const std::string sizes =
            define("TEAM", shape.lanes) + define("ROWS", shape.rows) + define("GROUP", patch_group);
        const Program program(*device_, "life/step_patches.cl", prelude_ + sizes);
        step_patches_.emplace(shape, program.kernel("step_patches", patch_group));
    }
    return step_patches_.at(shape);
}

int Stepper::pass(const Buffer<Block>& from, const Buffer<Block>& to, int64_t generations, int parity) {
    const auto wanted = static_cast<int>(std::min<int64_t>(generations, farthest_));
    if (const int depth = patches_ ? std::min(wanted, patches_->depth) : 0;
        depth > strip_depth_ && patches_->mean_time(depth) < strips_.mean_time(strip_depth_)) {
        patch_kernel(patches_->shape)(patches_->plan.teams() * patch_group, from, to, spacing_, patches_->plan,
                                      columns_, depth, parity);
        return depth;
    }
    const int depth = std::min(wanted, strip_depth_);
    step_strips_(strips_.plan.teams() * (device_->is_gpu() ? gpu_team : 1), from, to, spacing_, strips_.plan, columns_,
                 depth, parity);
    return depth;
}

} // namespace kernelarium::life
