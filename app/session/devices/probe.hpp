#pragma once

#include "engine/gpu/interop/gpu_context.hpp"
#include "engine/platform/files.hpp"

namespace kernelarium {

/// Whether a device builds and runs a kernel at all, and whether it does so with its sub-groups.
inline constexpr const char* kernel_check = "a small kernel";
inline constexpr const char* sub_group_check = "sub-groups";

/// What a probe has found. It writes this before each check, so that a crash leaves the check's name behind.
struct Findings {
    DriverChecks checks;
    std::string under_way;
    DeviceSpeed speed;
    bool has_crashed = false;

    /// Nothing if the file is missing or damaged.
    static std::optional<Findings> load(const Path& path);
    void save(const Path& path) const;
};

/// What a child process is to try, so that a driver's crash or hang ends only that.
struct Probe {
    Path drivers;              ///< A folder of .icd files to load instead of the system's.
    std::optional<int> device; ///< Without one, it only lists the devices.
    Path findings;             ///< The device's Findings, which it adds to.
    bool in_window = false;

    /// Runs it in a child. How that ended, as in "crashed (Segmentation fault)"; nothing if it ended well.
    std::optional<std::string> run_apart() const;
};

} // namespace kernelarium
