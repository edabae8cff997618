#include "app/cli/commands.hpp"
#include "app/session/devices/catalog.hpp"
#include "app/session/json.hpp"
#include "app/window/window.hpp"
#include "engine/assets/kernel_files.hpp"
#include "engine/bench/suite.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace kernelarium {

namespace {

std::string describe_rate(const Trial& trial) {
    return trial.items > 0 ? fmt::format("{} {}/s", describe_count(trial.items_per_second()), trial.unit) : "";
}

void print_row(std::string_view name, std::string_view median, std::string_view rate, std::string_view share,
               std::string_view result) {
    fmt::print("| {:<40} | {:>10} | {:>26} | {:>18} | {:<6} |\n", name, median, rate, share, result);
    std::fflush(stdout);
}

void print_heading(const GpuContext& gpu) {
    fmt::print("{} ({}), drawing on {}, route {}\n\n", gpu.device.info().name, gpu.device.info().driver,
               gpu.gl.renderer, name_of(gpu.interop.route()));
    print_row("Benchmark", "Median ms", "Rate", "Share of ceiling", "Result");
    print_row("---", "---:", "---:", "---:", "---");
}

Json report(const Trial& trial, const std::optional<Share>& share) {
    print_row(trial.name, fmt::format("{:.4g}", trial.median_ms), describe_rate(trial),
              share ? fmt::format("{:.0f}% of {}", share->fraction * 100, share->ceiling) : "",
              trial.checked ? (*trial.checked ? "right" : "WRONG") : "");
    Json result{
        {"name", trial.name}, {"median_ms", trial.median_ms}, {"fastest_ms", trial.fastest_ms}, {"runs", trial.runs}};
    if (trial.items > 0) {
        result.update({{"items", trial.items}, {"unit", trial.unit}, {"items_per_second", trial.items_per_second()}});
    }
    if (share) {
        result.update({{"ceiling", share->ceiling}, {"share_of_ceiling", share->fraction}});
    }
    result["correct"] = trial.checked ? Json(*trial.checked) : Json();
    return result;
}

} // namespace

void run_benchmarks(const Options& options) {
    const SceneRequest request = options.scene.file.empty() ? options.scene : read_ahead(options.scene);
    if (!options.json.empty() && !request.file.empty()) {
        const Recipe recipe = Recipe::from(request, Tier::cpu);
        RunFiles files;
        files.add_inputs(recipe);
        files.add_outputs({{OutputFile::Kind::report, options.json}}, recipe);
    }
    const auto context = open_hidden_context();
    DeviceCatalog catalog;
    const CheckedDevice& device = catalog.choose(options.device);
    GpuContext gpu(device, options.route, built_in_kernels());
    gpu.interop.set_order(options.order.value_or(gpu.usual_order()));
    Ceilings ceilings(gpu.device);
    Json results = Json::array();
    int wrong = 0;
    Bench bench(gpu, options.tier.value_or(tier_of(device, gpu.gl)), options.bench_filter, [&](const Trial& trial) {
        if (results.empty()) {
            print_heading(gpu);
        }
        results.push_back(report(trial, ceilings.share_of(trial)));
        wrong += trial.checked == false ? 1 : 0;
    });
    run_suite(bench, request);

    if (results.empty()) {
        throw InputError("no benchmark on this device has '{}' in its name", options.bench_filter);
    }
    if (!options.json.empty()) {
        write_json(options.json, {{"machine", describe_gpu(gpu)}, {"results", results}});
    }
    if (wrong > 0) {
        throw Error("{} of the results were wrong", wrong);
    }
}

} // namespace kernelarium
