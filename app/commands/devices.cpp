#include "app/commands/commands.hpp"
#include "app/json.hpp"
#include "app/window/window.hpp"
#include "engine/bench/handover.hpp"
#include "engine/compute/failure.hpp"
#include "engine/core/text.hpp"

#include <fmt/core.h>

namespace kernelarium {

namespace {

constexpr size_t trial_megabytes = 16;

Json try_route(Machine& machine, RouteKind route) {
    Json result{{"route", name_of(route)}, {"works", false}};
    try {
        if (const auto& obstacle = machine.interop.obstacle(route)) {
            result["reason"] = *obstacle;
        } else {
            machine.interop.switch_to(route);
            Trial trial("", machine.device);
            measure_handover(machine.interop, trial_megabytes, trial);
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

Json try_device(const DeviceInfo& device, bool is_default) {
    fmt::print("\n{}: {}{}\n    {}, {} compute units, {}; {}, driver {}\n", device.index, device.name,
               is_default ? " (default)" : "", device.is_gpu ? "GPU" : "CPU", device.compute_units,
               describe_bytes(device.memory_bytes), device.platform_name, device.driver);
    Json result{{"index", device.index},
                {"name", device.name},
                {"platform", device.platform_name},
                {"driver", device.driver},
                {"type", device.is_gpu ? "gpu" : "cpu"},
                {"compute_units", device.compute_units},
                {"memory_bytes", device.memory_bytes},
                {"default", is_default},
                {"routes", Json::array()}};
    try {
        Machine machine(device, RouteKind::copy);
        for (const RouteKind route : all_routes) {
            result["routes"].push_back(try_route(machine, route));
        }
    } catch (const std::exception& failure) {
        result["reason"] = describe_failure(failure);
        fmt::print("    does not work: {}\n", describe_failure(failure));
    }
    return result;
}

} // namespace

void list_devices_and_routes(const Options& options) {
    const auto devices = list_devices();
    const auto context = open_hidden_context();
    const GlInfo gl = GlInfo::current();
    fmt::print("OpenGL {} on {}\n", gl.version, gl.renderer);

    const int chosen = choose_device("").index;
    Json results = Json::array();
    for (const DeviceInfo& device : devices) {
        results.push_back(try_device(device, device.index == chosen));
    }
    if (!options.json.empty()) {
        write_json(options.json, {{"renderer", gl.renderer}, {"gl_version", gl.version}, {"devices", results}});
    }
}

} // namespace kernelarium
