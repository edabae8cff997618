#include "engine/sims/life/plan.hpp"

#include "engine/core/arithmetic.hpp"

#include <algorithm>

namespace kernelarium::life {

namespace {

constexpr int cpu_vector = 8;
constexpr int schedulers_in_gpu_unit = 4;
constexpr int most_teams_for_processor = 16;
constexpr int most_patches_for_unit = 6;
constexpr int most_resident_rows = 20; // A taller lane has no registers to spare.
constexpr int fewest_queued_rows = 20; // Shorter ones share a compute unit, where waiting groups crowd out others.
constexpr int deepest_patch = tile_side / 2; // A margin is half a block.
constexpr auto patch_shapes = std::to_array<PatchShape>({{8, 6}, {8, 12}, {16, 20}, {16, 40}});

// Fitted to an H100. They only choose between plans, so another device loses little by them.
constexpr double launch_time = 40;
constexpr double waiting_time = 15;
constexpr double patch_load_generations = 4.9;
constexpr double queued_load_generations = 3.6;
constexpr double strip_row_time = 0.6;
constexpr int strip_start_rows = 4;

/// Patches put both extra columns in one lane.
int64_t lanes_in_band(const Plan& plan) {
    return plan.columns - plan.overlap % 2;
}

/// The shortest bands that make no more than this many teams.
int band_rows_for(const Plan& plan, int64_t teams) {
    const int64_t bands = std::max<int64_t>(teams * (plan.team_lanes - plan.overlap) / lanes_in_band(plan), 1);
    return static_cast<int>(divide_up<int64_t>(plan.column_rows, bands));
}

} // namespace

int64_t Plan::teams() const {
    return divide_up<int64_t>(lanes_in_band(*this) * divide_up(column_rows, band_rows) - overlap, team_lanes - overlap);
}

// Around a torus, the last band may be thinner than a margin, and a band's two ends touch.
int64_t Plan::reach() const {
    return std::min(divide_up<int64_t>(3 * lanes_in_band(*this), team_lanes - overlap) + 2, teams());
}

Division divide_into_strips(const Tiling& tiling, int compute_units, bool is_gpu, int depth) {
    const int count = static_cast<int>(tiling.columns.size());
    const int turn = count - 2;
    const bool fits_team = is_gpu ? turn == gpu_team : turn % cpu_vector == 0 && turn <= widest_cpu_team;
    const int lanes = is_gpu ? gpu_team : std::min(round_up(count, cpu_vector), widest_cpu_team);
    Plan plan = tiling.is_ring && fits_team ? Plan{{1, turn, tiling.column_rows, 0, turn, 0}}
                                            : Plan{{0, count, tiling.column_rows, 0, lanes, 2}};

    // Tall bands repeat the fewest rows, but every processor must have work until the end, and on a GPU two teams to
    // switch between.
    const int64_t processors = int64_t{compute_units} * (is_gpu ? schedulers_in_gpu_unit : 1);
    std::vector<Division> divisions;
    for (int each = is_gpu ? 2 : 1; each <= most_teams_for_processor; ++each) {
        plan.band_rows = round_up(band_rows_for(plan, each * processors), 4);
        const int64_t rows = divide_up(plan.teams(), processors) * (plan.band_rows + depth + strip_start_rows);
        divisions.push_back({plan, depth, launch_time, strip_row_time * static_cast<double>(rows)});
    }
    return std::ranges::min(divisions, {}, &Division::time_for_generation);
}

std::optional<Division> divide_into_patches(const Tiling& tiling, int compute_units, int most_rows, bool can_wait) {
    std::optional<Division> best;
    const auto offer = [&](const Division& tried) {
        if (tried.depth > 0 && (!best || tried.mean_time(tried.depth) < best->mean_time(best->depth))) {
            best = tried;
        }
    };
    for (PatchShape shape : patch_shapes) {
        if (shape.rows > most_rows) {
            continue;
        }
        const int patch_rows = patch_group / shape.lanes * shape.rows;
        Plan plan{{0, static_cast<int>(tiling.columns.size()), tiling.column_rows, 0, shape.lanes, 1}};
        // Passes that keep step should fill every compute unit a whole number of times.
        for (int each = 1; each <= most_patches_for_unit; ++each) {
            plan.band_rows = std::max(band_rows_for(plan, each * compute_units), patch_rows - 2 * deepest_patch);
            const auto rows = static_cast<double>(divide_up<int64_t>(plan.teams(), compute_units) * shape.rows);
            const bool resides = can_wait && plan.teams() <= compute_units && shape.rows <= most_resident_rows;
            shape.passes = resides ? Passes::resident : Passes::one;
            offer({plan, (patch_rows - plan.band_rows) / 2,
                   (resides ? waiting_time : launch_time) + patch_load_generations * rows, rows, shape});
        }
        // A queue needs only enough patches for a task's neighbours to be finished before its turn comes.
        shape.passes = Passes::queued;
        for (int depth = 2; depth <= deepest_patch && can_wait && shape.rows >= fewest_queued_rows; depth += 2) {
            plan.band_rows = patch_rows - 2 * depth;
            const double rows = static_cast<double>(plan.teams()) / compute_units * shape.rows;
            if (plan.teams() >= compute_units + 2 * plan.reach()) {
                offer({plan, depth, queued_load_generations * rows, rows, shape});
            }
        }
    }
    return best;
}

} // namespace kernelarium::life
