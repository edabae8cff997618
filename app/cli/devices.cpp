#include "app/cli/commands.hpp"
#include "app/session/devices/catalog.hpp"
#include "app/session/json.hpp"
#include "app/window/window.hpp"
#include "engine/assets/kernel_files.hpp"
#include "engine/bench/suite.hpp"
#include "engine/core/text.hpp"
#include "engine/gpu/compute/failure.hpp"

#include <fmt/core.h>

namespace kernelarium {

namespace {

constexpr size_t trial_megabytes = 16;

Json try_route(GpuContext& gpu, RouteKind route) {
    Json result{{"route", name_of(route)}, {"works", false}};
    try {
        if (const auto& obstacle = gpu.interop.obstacle(route)) {
            result["reason"] = *obstacle;
        } else {
            gpu.interop.switch_to(route);
            Trial trial("", gpu.device);
            measure_handover(gpu.interop, trial_megabytes, trial);
            result.update({{"works", *trial.checked}, {"megabytes", trial_megabytes}, {"median_ms", trial.median_ms}});
        }
    } catch (const std::exception& failure) {
        result["reason"] = describe_failure(failure);
    }
    if (result["works"]) {
        fmt::print("    {:<16} works: {:.2f} ms to write {} MB and hand it to OpenGL\n", name_of(route),
                   result["median_ms"].get<double>(), trial_megabytes);
    } else {
        fmt::print("    {:<16} no: {}\n", name_of(route), result.value("reason", "the data arrived damaged"));
    }
    return result;
}

Json describe_tier(const CheckedDevice& device, const GlInfo& gl) {
    const DeviceSpeed& speed = device.info.speed;
    Json result{{"tier", name_of(tier_of(device, gl))}};
    fmt::print("    tier {}", name_of(tier_of(device, gl)));
    if (speed.bytes_per_second > 0) {
        result.update(
            {{"bytes_per_second", speed.bytes_per_second}, {"operations_per_second", speed.operations_per_second}});
        fmt::print(", at {} bytes/s and {} operations/s", describe_count(speed.bytes_per_second),
                   describe_count(speed.operations_per_second));
    }
    fmt::print("\n");
    return result;
}

/// -1 if none serves.
int default_index(DeviceCatalog& catalog) {
    try {
        return catalog.choose("").info.index;
    } catch (const Error&) {
        return -1;
    }
}

Json try_device(DeviceCatalog& catalog, int index, bool is_default) {
    const auto obstacle = catalog.obstacle(index);
    const CheckedDevice& checked = catalog.devices().at(index);
    const DeviceInfo& device = checked.info;
    const bool is_gpu = device.kind != DeviceKind::cpu;
    fmt::print("\n{}: {}{}\n    {}, {} compute units, {}; {}, driver {}\n", device.index, device.name,
               is_default ? " (default)" : "", is_gpu ? "GPU" : "CPU", device.compute_units,
               describe_bytes(device.memory_bytes), device.platform_name, device.driver);
    Json result{{"index", device.index},
                {"name", device.name},
                {"platform", device.platform_name},
                {"driver", device.driver},
                {"type", is_gpu ? "gpu" : "cpu"},
                {"compute_units", device.compute_units},
                {"memory_bytes", device.memory_bytes},
                {"default", is_default},
                {"routes", Json::array()}};
    try {
        if (obstacle) {
            throw Error("{}", *obstacle);
        }
        GpuContext gpu(checked, std::nullopt, built_in_kernels());
        result.update(describe_tier(checked, gpu.gl));
        for (const RouteKind route : all_routes) {
            result["routes"].push_back(try_route(gpu, route));
        }
    } catch (const std::exception& failure) {
        result["reason"] = describe_failure(failure);
        fmt::print("    does not work: {}\n", describe_failure(failure));
    }
    return result;
}

} // namespace

void list_devices_and_routes(const Options& options) {
    const auto context = open_hidden_context();
    const GlInfo gl = GlInfo::current();
    fmt::print("OpenGL {} on {}\n", gl.version, gl.renderer);

    DeviceCatalog catalog(DeviceCatalog::Answers::fresh);
    for (const std::string& driver : catalog.passed_over()) {
        fmt::print("{}\n", driver);
    }
    const int chosen = default_index(catalog);
    Json results = Json::array();
    for (int index = 0; index < std::ssize(catalog.devices()); ++index) {
        results.push_back(try_device(catalog, index, index == chosen));
    }
    if (const std::string advice = advise_on_hybrid(catalog.devices(), gl); !advice.empty()) {
        fmt::print("\n{}\n", advice);
    }
    if (!options.json.empty()) {
        write_json(options.json, {{"renderer", gl.renderer}, {"gl_version", gl.version}, {"devices", results}});
    }
}

} // namespace kernelarium
