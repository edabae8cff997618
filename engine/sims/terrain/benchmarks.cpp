#include "engine/platform/temporary_folder.hpp"
#include "engine/scene/bench.hpp"
#include "engine/sims/terrain/editor.hpp"
#include "engine/sims/terrain/exports.hpp"
#include "engine/sims/terrain/navigator.hpp"
#include "engine/sims/terrain/open_heightmap.hpp"

#include <fmt/core.h>

#include <numeric>

namespace kernelarium::terrain {

namespace {

constexpr uint32_t bench_seed = 1;

/// What noise libraries offer: eight ridged octaves and nothing else, the finest with cells about two samples wide.
const std::vector<Setting> plain_ridges{{"octaves", "8"},        {"lacunarity", "2"}, {"gain", "0.5"},
                                        {"warp", "0"},           {"gullies", "0"},    {"horizontal_scale", "4000"},
                                        {"export_spacing", "16"}};

Parameters sized(const Bench& bench, int side, std::vector<Setting> settings = {}) {
    settings.push_back({"export_size", std::to_string(side)});
    return bench.parameters(settings);
}

void time_heights(Bench& bench, Trial& trial, const Parameters& params) {
    Device& device = bench.gpu.device;
    HeightField field(device, params, bench_seed);
    const Region region = field.chosen_region();
    const Shape shape(region.size, 1);
    const auto heights = device.allocate<float>(shape.values());
    device.fill(heights, -1);
    trial.measure([&] { field.sample({{region.grid()}}, shape, heights); });
    trial.count(static_cast<double>(region.samples()), "points");
    // A blend, a ridge and a sum in each octave. Hashing the lattice comes on top.
    trial.float_operations = 23.0 * params.integer("octaves") * trial.items;

    // The last row, computed again as a grid of its own.
    const std::vector<float> row = field.heights({{region.grid().from_sample(0, shape.rows - 1)}}, {region.size.x, 1});
    trial.check(row == device.read(heights, shape.values() - shape.pitch, row.size()) && row.front() != row.back());
}

double sum_of_cells(HeightField& field, const Buffer<float>& plane) {
    const std::vector<float> values = field.device.read(plane);
    double sum = 0;
    for (int row = 0; row < field.edits.region.size.y; ++row) {
        const float* first = &values[field.edits.first_cell() + row * field.edits.shape().pitch];
        sum = std::accumulate(first, first + field.edits.region.size.x, sum);
    }
    return sum;
}

void time_erosion(Bench& bench, Trial& trial, Parameters params, const OpenHeightmap& heightmap = {}) {
    params.set("closed_basin", "true");
    HeightField field(bench.gpu.device, params, bench_seed);
    Editor editor(field);
    if (heightmap) {
        editor.open(*heightmap);
    }
    editor.erode(0);
    const double before = sum_of_cells(field, field.edits.ground);
    trial.measure([&] { editor.erode(1); });
    trial.count(static_cast<double>(field.edits.region.samples()), "cells");
    trial.bytes = 2.0 * Editor::erosion_planes * sizeof(float) * trial.items;
    const double after = sum_of_cells(field, field.edits.ground) + sum_of_cells(field, editor.sediment());
    trial.check(std::abs(after - before) <= 1e-5 * before);
}

/// What dragging a slider costs in each frame: every chunk in view, until it is in GL's buffers and textures.
void time_regeneration(Bench& bench, Trial& trial) {
    Parameters params = bench.parameters();
    HeightField field(bench.gpu.device, params, bench_seed);
    TerrainRenderer renderer(bench.gpu, field, bench_seed);
    Navigator navigator(field, params);
    navigator.visit_region();
    const Viewpoint viewpoint = navigator.viewpoint(bench.picture_size());
    int64_t made_before = 0;
    trial.measure([&] {
        made_before = renderer.chunks().chunks_made();
        renderer.chunks().forget_all();
        {
            AcquireScope scope(bench.gpu.interop);
            renderer.prepare(scope, viewpoint, false);
        }
        renderer.chunks().tiles();
        glFinish();
    });
    trial.count(static_cast<double>(renderer.chunks().chunks_made() - made_before), "chunks");
    trial.check(renderer.triangles() > 0 && trial.items >= renderer.chunks_in_view());
}

void time_export(Bench& bench, Trial& trial, const Parameters& params, const Path& file) {
    HeightField field(bench.gpu.device, params, bench_seed);
    trial.measure([&] { export_region(field, file); });
    trial.count(static_cast<double>(field.chosen_region().samples()), "samples");
    trial.check(file.extension() == ".glb" ? std::filesystem::file_size(file) > 0
                                           : read_heightmap(file) == make_heightmap(field, field.chosen_region()));
}

void time_import(Bench& bench, Trial& trial, const Parameters& params, const Path& file) {
    HeightField field(bench.gpu.device, params, bench_seed);
    const Heightmap written = make_heightmap(field, field.chosen_region());
    write_heightmap(file, written);
    Editor editor(field);
    trial.measure([&] { editor.open(read_heightmap(file)); });
    trial.count(static_cast<double>(written.levels.size()), "samples");
    trial.check(make_heightmap(field, field.chosen_region()) == written);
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
