#include "engine/scene/bench.hpp"
#include "engine/sims/life/edit_history.hpp"
#include "engine/sims/life/painter.hpp"
#include "engine/sims/life/reference.hpp"

#include <fmt/core.h>

#include <numeric>
#include <sstream>

namespace kernelarium::life {

namespace {

constexpr int soup_generations = 1024;
constexpr int file_generations = 128;
constexpr uint32_t bench_seed = 1;

Parameters soup(const Bench& bench, int side, std::vector<Setting> settings = {}) {
    const std::string cells = std::to_string(side);
    settings.insert(settings.begin(), {{"width", cells}, {"height", cells}, {"density", "0.5"}});
    return bench.parameters(settings);
}

/// Compares some more generations with the plain C++ rule, in a window at the middle of the cells.
bool steps_correctly(Universe& universe) {
    constexpr int generations = 35;
    const Box all = universe.bounds();
    const Point middle{(all.low.x + all.high.x) / 2, (all.low.y + all.high.y) / 2};
    const Box inner{middle - Point{100, 30}, middle + Point{100, 30}};
    Box outer{inner.low - Point{generations, generations}, inner.high + Point{generations, generations}};
    Rule rule = universe.rule();
    if (universe.extent().contains(outer)) {
        rule.grid.reset();
    } else {
        outer = universe.extent();
    }
    const Pattern expected =
        run_plainly(universe.read(tiles_of(outer)), rule, outer, universe.generation(), generations);
    universe.advance(generations);
    return universe.read(tiles_of(inner)).cropped(inner) == expected.cropped(inner);
}

void time_steps(Trial& trial, Bench& bench, Parameters params, int generations) {
    EditHistory history(bench.gpu.device, params, bench_seed, bench.document);
    Universe& universe = history.universe();
    const Rule& rule = universe.rule();
    const Box box = history.start().is_soup() ? Box{{}, {params.integer("width"), params.integer("height")}}
                    : rule.grid               ? universe.extent()
                                              : universe.bounds();
    trial.measure([&] { universe.advance(generations); }, [&] { history.rewind(); });
    trial.count(static_cast<double>(box.width()) * static_cast<double>(box.height()) * generations, "cells");
    if (history.start().is_soup() && rule.name == "B3/S23") {
        // The gates of conway.cl and of a row's sum. The ceiling counts two gates of two inputs as one operation.
        trial.logic_operations = trial.items / 32 * (bench.gpu.device.info().has_ptx ? 7.5 : 16.0 / 2);
    }
    trial.check(steps_correctly(universe));
}

void run_step_benchmarks(Bench& bench) {
    const auto steps = [&](int side, const std::vector<Setting>& settings, int generations) {
        return [=, &bench](Trial& trial) { time_steps(trial, bench, soup(bench, side, settings), generations); };
    };
    bench.run("life/torus/4096", steps(4096, {}, soup_generations));
    bench.run_large("life/torus/16384", steps(16384, {}, soup_generations));
    bench.run_large("life/torus/65536", steps(65536, {}, soup_generations));

    const bool is_gpu = bench.gpu.device.info().kind != DeviceKind::cpu;
    const int side = is_gpu ? 16384 : 4096;
    const auto variant = [&](const char* name, int cells, const Setting& setting) {
        bench.run(fmt::format("life/{}/{}", name, cells), steps(cells, {setting}, soup_generations / (is_gpu ? 1 : 4)));
    };
    variant("seam", side - 1, {"edges", "torus"});
    variant("dead", side, {"edges", "dead"});
    variant("unbounded", side, {"edges", "unbounded"});
    variant("day-and-night", side, {"rule", "B3678/S34678"});
    variant("irregular", side, {"rule", "B234568/S1567"});
    variant("generations", side, {"rule", "345/2/4"});
    variant("hensel", side, {"rule", "B2-a/S12"});
}

void time_far_gliders(Trial& trial, Bench& bench) {
    Parameters params =
        bench.parameters({{"edges", "unbounded"}, {"pattern", "bo$2bo$3o1000000$1000001bo$1000002bo$1000000b3o!"}});
    EditHistory history(bench.gpu.device, params, bench_seed, {});
    trial.measure([&] { history.advance(soup_generations); });
    trial.count(soup_generations, "generations");
    trial.check(steps_correctly(history.universe()) && history.universe().tiling().tiles.size() <= 32);
}

/// The whole of a paused soup in a 1080p picture.
void time_view(Trial& trial, Bench& bench, int side) {
    Device& device = bench.gpu.device;
    Parameters params = soup(bench, side);
    EditHistory history(device, params, bench_seed, {});
    Viewport viewport;
    viewport.resize({1920, 1080});
    viewport.show(history.universe().bounds(), 0);
    viewport.arrive();
    Painter painter(device, params);
    const glm::ivec2 size = Painter::picture_size(viewport.size());
    const auto picture = device.allocate<uint32_t>(size.x * size.y);
    trial.measure([&] { painter.paint(history.universe(), viewport, picture); });
    trial.count(1920 * 1080, "pixels");
    trial.bytes = 20.0 * painter.frame().size.x * painter.frame().size.y;
    const auto counts = device.read(painter.counts(), 0, painter.frame().pitch * painter.frame().size.y);
    trial.check(std::accumulate(counts.begin(), counts.end(), int64_t{0}) == history.universe().population());
}

/// From the device to RLE text in memory, or back.
void time_rle(Trial& trial, Bench& bench, Parameters params, bool imports) {
    EditHistory history(bench.gpu.device, params, bench_seed, bench.document);
    Universe& universe = history.universe();
    const Pattern cells = universe.read();
    std::string text;
    const auto write = [&] {
        std::ostringstream stream;
        write_rle(stream, history.copy(universe.extent()));
        text = std::move(stream).str();
    };
    const auto read = [&] {
        const PatternFile file = parse_pattern(text);
        universe.start(file.cells.moved(file.origin - history.start().origin()), file.generation);
    };
    if (imports) {
        write();
        trial.measure(read);
    } else {
        trial.measure(write);
        read();
    }
    trial.count(static_cast<double>(text.size()), "bytes");
    trial.bytes = trial.items;
    trial.check(universe.read() == cells);
}

} // namespace

void run_benchmarks(Bench& bench) {
    if (bench.document.has_value()) {
        bench.run("life/file/step",
                  [&](Trial& trial) { time_steps(trial, bench, bench.parameters(), file_generations); });
        bench.run("life/file/import", [&](Trial& trial) { time_rle(trial, bench, bench.parameters(), true); });
        bench.run("life/file/export", [&](Trial& trial) { time_rle(trial, bench, bench.parameters(), false); });
        return;
    }
    run_step_benchmarks(bench);
    bench.run("life/far-gliders", [&](Trial& trial) { time_far_gliders(trial, bench); });
    bench.run("life/view/4096", [&](Trial& trial) { time_view(trial, bench, 4096); });
    bench.run_large("life/view/65536", [&](Trial& trial) { time_view(trial, bench, 65536); });
    bench.run("life/import/2048", [&](Trial& trial) { time_rle(trial, bench, soup(bench, 2048), true); });
    bench.run("life/export/2048", [&](Trial& trial) { time_rle(trial, bench, soup(bench, 2048), false); });
}

} // namespace kernelarium::life
