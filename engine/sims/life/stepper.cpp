#include "engine/sims/life/stepper.hpp"

#include "engine/core/arithmetic.hpp"
#include "engine/sims/life/rule_source.hpp"

#include <algorithm>

namespace kernelarium::life {

namespace {

constexpr int gpu_team = 32;
constexpr int cpu_vector = 8;
constexpr int widest_cpu_team = 64;

int group_size(const Device& device) {
    return !device.is_gpu() ? 1 : device.info().has_ptx ? 4 * gpu_team : gpu_team;
}

/// On a GPU, as many stages as fit in the registers. A rule that tells its neighbours apart has so many gates that
/// memory is no longer what limits it.
int pipeline_depth(const Device& device, const Rule& rule) {
    if (!device.is_gpu()) {
        return 16;
    }
    const int spare_registers = device.info().has_ptx ? 160 : 64;
    const int for_a_stage = 4 * (uses_sums(rule) ? 4 + rule.planes() : 7 + rule.planes());
    return std::max((spare_registers - 16 * (rule.planes() - 1)) / for_a_stage, 1);
}

Kernel build(Device& device, const Rule& rule, bool has_dead_edges) {
    const bool has_lop3 = device.info().has_ptx && device.is_gpu();
    const std::string prelude = rule_source(rule, has_lop3 ? 3 : 2) + define("HAS_LOP3", has_lop3) +
                                define("DEAD_EDGES", has_dead_edges) + define("DEPTH", pipeline_depth(device, rule)) +
                                define("GROUP", group_size(device)) + define("MAX_TEAM", widest_cpu_team) +
                                define("UNROLL", 1) + define("BATCH", 8);
    return Program(device, device.is_gpu() ? "life/step_gpu.cl" : "life/step_cpu.cl", prelude)
        .kernel("step_strips", group_size(device));
}

} // namespace

Stepper::Stepper(Device& device, const Rule& rule, const std::optional<BoundedGrid>& grid)
    : device_(&device), depth_(pipeline_depth(device, rule)), step_strips_(build(device, rule, grid && !grid->wraps)) {
    if (grid && grid->wraps) { // A pass looks only once around a torus.
        depth_ = std::min({depth_, grid->width, grid->height});
    }
}

void Stepper::divide(const Tiling& tiling) {
    const bool is_gpu = device_->is_gpu();
    std::span columns(tiling.columns);
    const int inner = static_cast<int>(columns.size()) - 2;
    const bool is_one_turn =
        tiling.is_ring && (is_gpu ? inner == gpu_team : inner % cpu_vector == 0 && inner <= widest_cpu_team);
    if (is_one_turn) {
        columns = columns.subspan(1, inner);
    }
    const int count = static_cast<int>(columns.size());
    const int lanes = is_gpu ? gpu_team : std::min(round_up(count, cpu_vector), widest_cpu_team);
    const int overlap = is_one_turn ? 0 : 2;

    // Tall bands repeat the fewest rows, but there must be a team for every processor, and no part-filled last wave.
    const int64_t teams_at_once = device_->info().compute_units * (is_gpu ? 8 : 2);
    const int64_t strips_at_once = teams_at_once * (lanes - overlap);
    const int64_t tallest = is_gpu ? 512 : 2048;
    const int64_t waves = divide_up(int64_t{count} * tiling.column_rows, strips_at_once * tallest);
    const auto wanted_bands = static_cast<int>(std::max<int64_t>(waves * strips_at_once / count, 1));
    const int band_rows = std::max(round_up(divide_up(tiling.column_rows, wanted_bands), 2),
                                   std::min(is_gpu ? 8 : 64, tiling.column_rows));
    const int64_t strips = int64_t{count} * divide_up(tiling.column_rows, band_rows);

    device_->reserve(columns_, columns.size());
    device_->write(columns_, columns);
    spacing_ = tiling.spacing;
    plan_ = {count, tiling.column_rows, band_rows, lanes, overlap};
    work_items_ = divide_up<int64_t>(strips - overlap, lanes - overlap) * (is_gpu ? lanes : 1);
}

int Stepper::pass(const Buffer<Block>& from, const Buffer<Block>& to, int64_t generations, int parity) {
    const auto depth = static_cast<int>(std::min<int64_t>(generations, depth_));
    step_strips_(work_items_, from, to, spacing_, plan_, columns_, depth, parity);
    return depth;
}

} // namespace kernelarium::life
