#include "app/session/devices/catalog.hpp"

#include "app/session/devices/probe.hpp"
#include "engine/platform/gl_binding.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace kernelarium {

namespace fs = std::filesystem;

namespace {

/// The files that name the OpenCL drivers, where the loader looks for them.
std::set<Path> driver_files() {
    const char* chosen = std::getenv("OCL_ICD_VENDORS");
    const Path usual = "/etc/OpenCL/vendors";
    const Path place = chosen == nullptr ? usual : fs::exists(chosen) ? chosen : usual / chosen;
    if (place.extension() == ".icd") {
        return {place};
    }
    std::set<Path> files;
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator(place, unreadable)) {
        if (entry.path().extension() == ".icd") {
            files.insert(entry.path());
        }
    }
    return files;
}

/// Text that changes with anything that could change a probe's answer. Installing any library rewrites ld.so.cache.
std::string describe_system() {
    std::set<std::string> facts{KERNELARIUM_VERSION};
    std::set<Path> files = driver_files();
    files.insert("/etc/ld.so.cache");
    for (const Path& file : files) {
        std::error_code missing;
        facts.insert(
            fmt::format("{} {}", file.string(), fs::last_write_time(file, missing).time_since_epoch().count()));
    }
    for (char** variable = environ; *variable != nullptr; ++variable) {
        for (const char* prefix : {"KERNELARIUM_", "LD_", "OCL", "OPENCL_", "POCL_", "RUSTICL_", "MESA_", "LIBGL_",
                                   "DRI_", "VK_", "CUDA_", "__GL", "__EGL", "__NV"}) {
            if (std::string_view(*variable).starts_with(prefix)) {
                facts.insert(*variable);
            }
        }
    }
    return fmt::format("{}", fmt::join(facts, "\n"));
}

Path cache_file(std::string_view kind, const std::string& key) {
    return cache_folder() / "devices" / fmt::format("{}-{:016x}.json", kind, std::hash<std::string>{}(key));
}

std::optional<Findings> recall(const Path& file) {
    return cache_folder().empty() ? std::nullopt : Findings::load(file);
}

void remember(const Findings& findings, const Path& file) {
    try {
        if (!cache_folder().empty()) {
            fs::create_directories(file.parent_path());
            findings.save(file);
        }
    } catch (const std::exception&) {
        return; // A read-only home costs only the next start's time.
    }
}

/// Drivers are added one at a time, because two that each load alone may crash together.
Findings probe_drivers() {
    Findings findings;
    if (!Probe{}.run_apart()) {
        return findings;
    }
    const TemporaryFolder folder;
    for (const Path& file : driver_files()) {
        fs::create_symlink(fs::absolute(file), folder / file.filename());
        if (const auto end = Probe{.drivers = folder.path()}.run_apart()) {
            findings.checks.answers[file.filename()] = *end + " as it was loaded";
            fs::remove(folder / file.filename());
        }
    }
    return findings;
}

bool is_in_window() {
    return GlBinding::current().surface != 0;
}

} // namespace

DeviceCatalog::DeviceCatalog(Answers answers) : answers_(answers), system_(describe_system()) {
    leave_out_crashing_drivers();
    try {
        for (DeviceInfo& info : list_devices()) {
            devices_.push_back({std::move(info)});
        }
    } catch (const Error& failure) {
        if (passed_over_.empty()) {
            throw;
        }
        throw Error("{}, and {}", fmt::join(passed_over_, "; "), failure.what());
    }
}

void DeviceCatalog::leave_out_crashing_drivers() {
    const Path file = cache_file("drivers", system_);
    std::optional<Findings> findings = answers_ == Answers::remembered ? recall(file) : std::nullopt;
    if (!findings) {
        findings = probe_drivers();
        remember(*findings, file);
    }
    if (findings->checks.answers.empty()) {
        return;
    }
    const TemporaryFolder& folder = sound_drivers_.emplace();
    for (const Path& driver : driver_files()) {
        if (const auto reason = findings->checks.known_obstacle(driver.filename().string())) {
            passed_over_.push_back(
                fmt::format("The driver {} is left out: it {}", driver.filename().string(), *reason));
        } else {
            fs::create_symlink(fs::absolute(driver), folder / driver.filename());
        }
    }
    setenv("OCL_ICD_VENDORS", folder.path().c_str(), 1);
}

// Each crash answers the check that was under way, and the next child goes on from there.
Findings DeviceCatalog::probe(const DeviceInfo& device, Findings findings) const {
    const TemporaryFolder folder;
    const Probe child{.device = device.index, .findings = folder / "findings.json", .in_window = is_in_window()};
    while (!findings.checks.known_obstacle(kernel_check)) {
        findings.save(child.findings);
        const auto end = child.run_apart();
        findings = Findings::load(child.findings).value();
        if (!end && findings.under_way.empty()) {
            break;
        }
        const std::string check = std::exchange(findings.under_way, "");
        findings.checks.answers[check.empty() ? kernel_check : check] = fmt::format(
            "its driver {}{}", end.value_or("ended the program"), check.empty() ? "" : " while trying " + check);
        findings.has_crashed = true;
    }
    return findings;
}

std::optional<std::string> DeviceCatalog::obstacle(int index) {
    CheckedDevice& device = devices_.at(index);
    DeviceInfo& info = device.info;
    if (info.shortcoming() || !device.checks.answers.empty()) {
        return known_obstacle(device);
    }
    // The speed has a file of its own, so that an update of anything does not change the tier.
    const Path speed_file = cache_file("speed", info.platform_name + info.name);
    const Path file =
        cache_file("device", fmt::format("{} {} {} {} {} {} {} {}", system_, index, info.name, info.driver,
                                         info.extensions, gl_.renderer, gl_.version, is_in_window()));
    info.speed = recall(speed_file).value_or(Findings()).speed;
    std::optional<Findings> findings = answers_ == Answers::remembered ? recall(file) : std::nullopt;
    if (!findings) {
        findings = probe(info, {.speed = answers_ == Answers::remembered ? info.speed : DeviceSpeed()});
        // A device that only refuses may be busy or full, and is asked again the next time.
        if (findings->has_crashed || findings->checks.has_passed(kernel_check)) {
            remember(*findings, file);
        }
    }
    if (findings->speed.operations_per_second > info.speed.operations_per_second) {
        info.speed = findings->speed;
        remember({.speed = info.speed}, speed_file);
    }
    device.checks = findings->checks;
    info.has_sub_groups &= !device.checks.known_obstacle(sub_group_check);
    return known_obstacle(device);
}

std::optional<std::string> DeviceCatalog::known_obstacle(const CheckedDevice& device) {
    const auto fails = [&](RouteKind route) { return device.checks.known_obstacle(name_of(route)).has_value(); };
    if (auto shortcoming = device.info.shortcoming()) {
        return shortcoming;
    }
    if (fails(RouteKind::mapped) && fails(RouteKind::copy)) {
        return device.checks.known_obstacle(name_of(RouteKind::copy));
    }
    return device.checks.known_obstacle(kernel_check);
}

// Every GPU is probed, since that shows which one draws. CPUs are probed only until one serves.
const CheckedDevice* DeviceCatalog::best_that_serves() {
    std::vector<int> order(devices_.size());
    std::iota(order.begin(), order.end(), 0);
    for (const int index : order) {
        if (devices_[index].info.kind != DeviceKind::cpu) {
            obstacle(index);
        }
    }
    std::ranges::stable_sort(order, std::greater(), [&](int index) { return rank_of(devices_[index], gl_); });
    for (const int index : order) {
        const auto reason = obstacle(index);
        if (!reason) {
            return &devices_[index];
        }
        passed_over_.push_back(fmt::format("{} is passed over: {}", devices_[index].info.name, *reason));
    }
    return nullptr;
}

const CheckedDevice& DeviceCatalog::choose(std::string_view wanted) {
    constexpr const char* retry = "`kernelarium devices` tries each device again";
    if (wanted.empty()) {
        if (const CheckedDevice* best = best_that_serves()) {
            return *best;
        }
        throw Error("no OpenCL device can serve. {}. {}. {}", fmt::join(passed_over_, ". "), driver_advice, retry);
    }
    std::vector<DeviceInfo> infos;
    std::ranges::transform(devices_, std::back_inserter(infos), &CheckedDevice::info);
    const int index = find_device(infos, wanted).index;
    if (const auto reason = obstacle(index)) {
        throw Error("{} cannot serve: {}. {}", infos[index].name, *reason, retry);
    }
    return devices_[index];
}

} // namespace kernelarium
