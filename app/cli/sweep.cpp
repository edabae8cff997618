#include "app/session/sweep.hpp"
#include "app/cli/commands.hpp"
#include "app/window/window.hpp"
#include "engine/core/progress.hpp"
#include "engine/platform/process.hpp"

#include <fmt/format.h>

#include <iostream>

namespace kernelarium {

namespace {

std::string label_of(const Sweep::Row& row, const std::vector<SweepAxis>& axes) {
    std::string label;
    for (size_t axis = 0; axis < axes.size(); ++axis) {
        label += fmt::format("{}{}={}", axis > 0 ? " " : "", axes[axis].name, row.values[axis]);
    }
    return label;
}

/// A bar as far as the 10th percentile of the frames, and a line from there to the 90th with the median on it.
std::string plot(const Distribution& ms, double longest_ms) {
    constexpr int width = 40;
    const auto place = [&](double percent) {
        return static_cast<size_t>(ms.percentile(percent) / longest_ms * (width - 1));
    };
    std::string bar = std::string(place(10), '=') + std::string(place(90) - place(10) + 1, '-');
    bar[place(50)] = '|';
    return bar;
}

void print_table(const std::vector<Sweep::Row>& rows, const std::vector<SweepAxis>& axes) {
    size_t widest = 0;
    double longest_ms = 0;
    for (const Sweep::Row& row : rows) {
        widest = std::max(widest, label_of(row, axes).size());
        longest_ms = std::max(longest_ms, row.times.frame_ms.percentile(90));
    }
    fmt::print("{:<{}}{:>12}{:>12}{:>12}  10%, median and 90% of the frames\n", "", widest, "frame ms", "compute ms",
               "draw ms");
    for (const Sweep::Row& row : rows) {
        fmt::print("{:<{}}{}\n", label_of(row, axes), widest,
                   row.problem.empty() ? fmt::format("{:>12.3f}{:>12.3f}{:>12.3f}  {}", row.times.frame_ms.median(),
                                                     row.median_ms(Stage::compute), row.median_ms(Stage::draw),
                                                     plot(row.times.frame_ms, longest_ms))
                                       : "  not timed: " + row.problem);
    }
    std::fflush(stdout);
}

} // namespace

void run_sweep(const Options& options) {
    if (options.tour || !options.outputs.empty()) {
        throw InputError("a sweep times one scene, and writes only --csv");
    }
    const SceneRequest request = read_ahead(options.scene);
    const std::shared_ptr<void> context =
        options.headless ? std::make_shared<HeadlessContext>() : open_hidden_context();
    DeviceCatalog catalog;
    const CheckedDevice& device = catalog.choose(options.device);
    const auto recipe_with =
        [&, tier = options.tier.value_or(tier_of(device, GlInfo::current()))](const std::vector<Setting>& settings) {
            SceneRequest changed = request;
            changed.settings.insert(changed.settings.end(), settings.begin(), settings.end());
            return Recipe::from(changed, tier);
        };
    if (!options.csv.empty()) {
        RunFiles files;
        files.add_preset(options.scene.preset);
        files.add_inputs(recipe_with({}));
        files.add_outputs({{OutputFile::Kind::report, options.csv}}, recipe_with({}));
    }
    Sweep sweep(catalog, {recipe_with, device.info.index, options.route, options.order, options.size}, options.swept,
                options.duration);

    catch_interruptions();
    std::vector<Sweep::Row> rows;
    try {
        sweep.run(options.csv, [&](const Sweep::Row& row) {
            rows.push_back(row);
            std::cerr << fmt::format("{} of {}: {}\n", rows.size(), sweep.combinations(), label_of(row, options.swept));
        });
    } catch (const Cancelled&) {
        std::cerr << "kernelarium: the sweep was interrupted\n";
    }
    print_table(rows, options.swept);
    if (const auto untimed = std::ranges::count_if(rows, [](const auto& row) { return !row.problem.empty(); })) {
        throw Error("{} of the {} combinations could not be timed", untimed, rows.size());
    }
}

} // namespace kernelarium
