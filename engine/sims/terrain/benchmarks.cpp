#include "engine/sims/terrain/benchmarks.hpp"

#include "engine/core/temporary_folder.hpp"
#include "engine/sims/terrain/editor.hpp"
#include "engine/sims/terrain/exports.hpp"
#include "engine/sims/terrain/pilot.hpp"
#include "engine/timing/bench.hpp"

#include <fmt/core.h>

#include <numeric>

namespace kernelarium::terrain {

namespace {

constexpr uint32_t seed = 1;

/// What noise libraries offer: eight ridged octaves and nothing else, the finest with cells about two samples wide.
const std::vector<Setting> plain_ridges{{"octaves", "8"},        {"lacunarity", "2"}, {"gain", "0.5"},
                                        {"warp", "0"},           {"gullies", "0"},    {"horizontal_scale", "4000"},
                                        {"export_spacing", "16"}};

Parameters sized(const Bench& bench, int side, std::vector<Setting> settings = {}) {
    settings.push_back({"export_size", std::to_string(side)});
    return bench.parameters(settings);
}

void time_heights(Bench& bench, Trial& trial, const Parameters& params) {
    Device& device = bench.machine.device;
    World world(device, params, seed);
    const Region region = world.chosen_region();
    const Shape shape(region.size, 1);
    const auto heights = device.allocate<float>(shape.values());
    device.fill(heights, -1);
    trial.measure([&] { world.sample({{region.grid()}}, shape, heights); });
    trial.count(static_cast<double>(region.samples()), "points");
    // A blend, a ridge and a sum in each octave. Hashing the lattice comes on top.
    trial.float_operations = 23.0 * params.integer("octaves") * trial.items;

    // The last row, computed again as a grid of its own.
    const std::vector<float> row = world.heights({{region.grid().from_sample(0, shape.rows - 1)}}, {region.size.x, 1});
    trial.check(row == device.read(heights, shape.values() - shape.pitch, row.size()) && row.front() != row.back());
}

double sum_of_cells(World& world, const Buffer<float>& plane) {
    const std::vector<float> values = world.device.read(plane);
    double sum = 0;
    for (int row = 0; row < world.edits.region.size.y; ++row) {
        const float* first = &values[world.edits.first_cell() + row * world.edits.shape().pitch];
        sum = std::accumulate(first, first + world.edits.region.size.x, sum);
    }
    return sum;
}

void time_erosion(Bench& bench, Trial& trial, Parameters params, const OpenHeightmap& heightmap = {}) {
    params.set("closed_basin", "true");
    World world(bench.machine.device, params, seed);
    Editor editor(world);
    if (heightmap) {
        editor.open(*heightmap);
    }
    editor.erode(0);
    const double before = sum_of_cells(world, world.edits.ground);
    trial.measure([&] { editor.erode(1); });
    trial.count(static_cast<double>(world.edits.region.samples()), "cells");
    trial.bytes = 2.0 * Editor::erosion_planes * sizeof(float) * trial.items;
    const double after = sum_of_cells(world, world.edits.ground) + sum_of_cells(world, editor.sediment());
    trial.check(std::abs(after - before) <= 1e-5 * before);
}

/// What dragging a slider costs in each frame: every chunk in view, until it is in GL's buffers and textures.
void time_regeneration(Bench& bench, Trial& trial) {
    Parameters params = bench.parameters();
    World world(bench.machine.device, params, seed);
    Landscape landscape(bench.machine, world, seed);
    Pilot pilot(world, params);
    pilot.visit_region();
    const Viewpoint viewpoint = pilot.viewpoint(bench.picture_size());
    int64_t made_before = 0;
    trial.measure([&] {
        made_before = landscape.chunks().chunks_made();
        landscape.chunks().forget_all();
        {
            AcquireScope scope(bench.machine.interop);
            landscape.prepare(scope, viewpoint, false);
        }
        landscape.chunks().tiles();
        glFinish();
    });
    trial.count(static_cast<double>(landscape.chunks().chunks_made() - made_before), "chunks");
    trial.check(landscape.triangles() > 0 && trial.items >= landscape.chunks_in_view());
}

void time_export(Bench& bench, Trial& trial, const Parameters& params, const Path& file) {
    World world(bench.machine.device, params, seed);
    trial.measure([&] { export_region(world, file); });
    trial.count(static_cast<double>(world.chosen_region().samples()), "samples");
    trial.check(file.extension() == ".glb" ? std::filesystem::file_size(file) > 0
                                           : read_heightmap(file) == make_heightmap(world, world.chosen_region()));
}

void time_import(Bench& bench, Trial& trial, const Parameters& params, const Path& file) {
    World world(bench.machine.device, params, seed);
    const Heightmap written = make_heightmap(world, world.chosen_region());
    write_heightmap(file, written);
    Editor editor(world);
    trial.measure([&] { editor.open(read_heightmap(file)); });
    trial.count(static_cast<double>(written.levels.size()), "samples");
    trial.check(make_heightmap(world, world.chosen_region()) == written);
}

void run_file_benchmarks(Bench& bench) {
    const TemporaryFolder folder;
    for (const std::string kind : {"png", "r16", "glb"}) {
        const Path file = folder / ("terrain." + kind);
        for (const int side : {1025, 4097}) {
            const auto run = side > 1025 ? &Bench::run_large : &Bench::run;
            (bench.*run)(fmt::format("terrain/export/{}/{}", kind, side),
                         [&](Trial& trial) { time_export(bench, trial, sized(bench, side), file); });
            if (kind != "glb") {
                (bench.*run)(fmt::format("terrain/import/{}/{}", kind, side),
                             [&](Trial& trial) { time_import(bench, trial, sized(bench, side), file); });
            }
        }
    }
}

} // namespace

void run_benchmarks(Bench& bench) {
    if (const auto* opened = std::any_cast<OpenHeightmap>(&bench.document)) {
        bench.run("terrain/erode/file", [&](Trial& trial) { time_erosion(bench, trial, bench.parameters(), *opened); });
        return;
    }
    bench.run("terrain/ridged/2048",
              [&](Trial& trial) { time_heights(bench, trial, sized(bench, 2048, plain_ridges)); });
    bench.run_large("terrain/ridged/8192",
                    [&](Trial& trial) { time_heights(bench, trial, sized(bench, 8192, plain_ridges)); });
    bench.run("terrain/alps/2048", [&](Trial& trial) { time_heights(bench, trial, sized(bench, 2048)); });
    bench.run("terrain/regenerate", [&](Trial& trial) { time_regeneration(bench, trial); });
    bench.run("terrain/erode/1024", [&](Trial& trial) { time_erosion(bench, trial, sized(bench, 1024)); });
    bench.run_large("terrain/erode/4096", [&](Trial& trial) { time_erosion(bench, trial, sized(bench, 4096)); });
    run_file_benchmarks(bench);
}

} // namespace kernelarium::terrain
