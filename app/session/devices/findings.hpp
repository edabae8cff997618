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

} // namespace kernelarium
