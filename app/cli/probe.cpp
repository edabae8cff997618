// The child process in which the drivers are tried.

#include "app/session/devices/probe.hpp"
#include "app/cli/commands.hpp"
#include "app/window/window.hpp"
#include "engine/assets/kernel_files.hpp"
#include "engine/bench/ceilings.hpp"
#include "engine/gpu/compute/kernel.hpp"

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>

namespace kernelarium {

namespace {

constexpr unsigned most_seconds_for_check = 30;

void start_deadline() {
    for (const int fatal : {SIGALRM, SIGSEGV, SIGBUS, SIGABRT}) {
        std::signal(fatal, SIG_DFL); // A driver may have caught it.
    }
    alarm(most_seconds_for_check);
}

void run_self_test(DeviceInfo info, bool with_sub_groups) {
    constexpr uint32_t group = 64;
    info.has_sub_groups = with_sub_groups;
    Device device(info, built_in_kernels());
    const auto sums = device.allocate<uint32_t>(group);
    Program(device, "common/self_test.cl", define("GROUP", group)).kernel("sum_earlier_numbers", group)(group, sums);
    uint32_t item = 0;
    for (const uint32_t sum : device.read(sums)) {
        if (sum != item * (item - 1) / 2) {
            throw Error("it gave a wrong result for a small kernel");
        }
        ++item;
    }
}

void check_device(const DeviceInfo& info, const Path& file) {
    Findings findings = Findings::load(file).value();
    DriverChecks checks = findings.checks;
    checks.on_progress = [&](const DriverChecks& so_far, const std::string& name) {
        findings.checks.answers = so_far.answers;
        findings.under_way = name;
        findings.save(file);
        start_deadline();
    };
    if (checks.obstacle(kernel_check, [&] { run_self_test(info, false); })) {
        return;
    }
    if (info.has_sub_groups && info.is_gpu) {
        checks.obstacle(sub_group_check, [&] { run_self_test(info, true); });
    }
    if (info.kind != DeviceKind::cpu && !GlInfo::current().is_software && findings.speed.bytes_per_second == 0) {
        checks.obstacle("measuring its speed", [&] {
            Device device(info, built_in_kernels());
            findings.speed = measure_speed(device);
        });
    }
    GpuContext gpu({info, checks}, std::nullopt, built_in_kernels());
    for (const RouteKind route : all_routes) {
        if (!gpu.interop.obstacle(route)) {
            gpu.interop.switch_to(route); // Which makes the checks of what else the route can do.
        }
    }
    std::_Exit(0); // Some drivers crash as they close.
}

} // namespace

void run_probe(const Probe& probe) {
    prctl(PR_SET_DUMPABLE, 0); // A crash here is expected, and is no matter for the desktop's reporter.
    start_deadline();
    if (!probe.drivers.empty()) {
        setenv("OCL_ICD_VENDORS", probe.drivers.c_str(), 1);
    }
    try {
        const std::shared_ptr<void> context = probe.in_window
                                                  ? std::make_shared<Window>(Placement{glm::ivec2(64)}, false)
                                              : probe.device ? std::make_shared<HeadlessContext>()
                                                             : std::shared_ptr<void>();
        const std::vector<DeviceInfo> devices = list_devices();
        if (probe.device) {
            check_device(devices.at(*probe.device), probe.findings);
        }
        std::_Exit(0);
    } catch (const std::exception&) {
        std::_Exit(0); // The parent meets the same failure, and reports it.
    }
}

} // namespace kernelarium
