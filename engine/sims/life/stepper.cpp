#include "engine/sims/life/stepper.hpp"

#include "engine/core/arithmetic.hpp"
#include "engine/sims/life/rule_source.hpp"
#include "kernels/life.hpp"

#include <algorithm>

namespace kernelarium::life {

namespace {

constexpr int cpu_depth = 32;
constexpr int most_patches_for_unit_in_launch = 128; // About 10 ms.

using life_cl::Schedule;

bool has_dead_edges(const Rule& rule) {
    return rule.grid && !rule.grid->wraps;
}

/// How many registers of a GPU's work-item can hold cells. NVIDIA's and AMD's have about 256; for others, the safe
/// guess is few.
int spare_registers(const Device& device) {
    return device.info().maker() == "NVIDIA" || device.info().maker() == "AMD" ? 160 : 48;
}

/// OpenCL 1.2 promises no order of memory between work-groups. NVIDIA's GPUs have had instructions for it since Volta.
bool groups_can_wait(const Device& device) {
    return device.info().has_ptx && device.info().handle.getInfo<CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV>() >= 7;
}

int pipeline_depth(const Device& device, const Rule& rule) {
    const int for_other_uses = 8 * (rule.planes() - 1 + (has_dead_edges(rule) ? 1 : 0));
    const int for_a_stage = 4 * (rule.planes() + (uses_sums(rule) ? 4 : 7));
    return device.is_gpu() ? std::max((spare_registers(device) - for_other_uses) / for_a_stage, 1) : cpu_depth;
}

/// Patches have room only for two-state sums. Dead edges and a second circuit need registers too.
int most_patch_rows(const Device& device, const Rule& rule) {
    const bool has_patches =
        device.is_gpu() && device.info().largest_group >= patch_group && uses_sums(rule) && rule.planes() == 1;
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
    const bool can_wait = groups_can_wait(*device_) && !tiling.has_seam; // A seam must be joined between passes.
    patches_ = divide_into_patches(tiling, units, most_patch_rows_, can_wait);
}

Kernel& Stepper::patch_kernel(PatchShape shape) {
    if (!patch_kernels_.contains(shape)) {
        const std::string sizes = define("TEAM", shape.lanes) + define("ROWS", shape.rows) +
                                  define("GROUP", patch_group) + define("RESIDENT", shape.passes == Passes::resident) +
                                  define("QUEUED", shape.passes == Passes::queued);
        const Program program(*device_, "life/step_patches.cl", prelude_ + sizes);
        patch_kernels_.emplace(shape, program.kernel("step_patches", patch_group));
    }
    return patch_kernels_.at(shape);
}

int Stepper::step_patches(Buffer<Block>& cells, Buffer<Block>& spare, int64_t generations, int depth, int parity) {
    const Passes kind = patches_->shape.passes;
    const auto patches = static_cast<uint32_t>(patches_->plan.teams());
    const uint32_t most_tasks = most_patches_for_unit_in_launch * device_->info().compute_units;
    // Queued passes must all start at one parity: see step_patches.cl.
    const bool is_single = kind == Passes::one || (kind == Passes::queued && depth % 2 == 1);
    const int64_t most_passes =
        is_single ? 1 : std::max(most_tasks / std::max(patches, device_->info().compute_units), 1U);
    const auto done = static_cast<int>(std::min(generations, most_passes * depth));
    const Schedule schedule{done, depth, divide_up(done, depth), patches,
                            static_cast<uint32_t>(patches_->plan.reach())};

    device_->reserve(progress_, patches + 1);
    if (schedule.passes > 1) {
        device_->fill(progress_, 0);
    }
    const int64_t groups = int64_t{patches} * (kind == Passes::queued ? schedule.passes : 1);
    patch_kernel(patches_->shape)(groups * patch_group, cells, spare, spacing_, patches_->plan, columns_, schedule,
                                  parity, progress_);
    if (schedule.passes % 2 == 1) {
        std::swap(cells, spare);
    }
    return done;
}

int Stepper::launch(Buffer<Block>& cells, Buffer<Block>& spare, int64_t generations, int parity) {
    const auto wanted = static_cast<int>(std::min<int64_t>(generations, farthest_));
    if (const int depth = patches_ ? std::min(wanted, patches_->depth) : 0;
        depth > strip_depth_ && patches_->mean_time(depth) < strips_.mean_time(strip_depth_)) {
        return step_patches(cells, spare, generations, depth, parity);
    }
    const int depth = std::min(wanted, strip_depth_);
    step_strips_(strips_.plan.teams() * (device_->is_gpu() ? gpu_team : 1), cells, spare, spacing_, strips_.plan,
                 columns_, depth, parity);
    std::swap(cells, spare);
    return depth;
}

} // namespace kernelarium::life
