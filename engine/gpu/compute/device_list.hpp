#pragma once

#include <CL/opencl.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kernelarium {

enum class DeviceKind { cpu, integrated_gpu, discrete_gpu };

/// As measured. Zeros if it has not been.
struct DeviceSpeed {
    double bytes_per_second = 0;
    double operations_per_second = 0;
};

struct DeviceInfo {
    cl::Device handle;
    cl_platform_id platform = nullptr;
    int index = 0;
    std::string name;
    std::string platform_name;
    std::string driver;
    std::string extensions;
    cl_uint vendor_id = 0;
    double version = 0;          ///< Of OpenCL.
    double language_version = 0; ///< Of OpenCL C.
    DeviceKind kind = DeviceKind::cpu;
    /// Picks how kernels divide their work. Tests flip it to run both layouts on one device.
    bool is_gpu = false;

    /// Optional features. Kernels have a path without each, which KERNELARIUM_WITHOUT makes them take.
    bool has_ptx = false;
    bool has_sub_groups = false;
    bool has_doubles = false;
    bool has_64_bit_atomics = false;
    bool has_timer = false;

    unsigned compute_units = 0;
    size_t largest_group = 0;
    size_t local_memory_bytes = 0;
    size_t memory_bytes = 0;
    size_t max_allocation_bytes = 0;
    DeviceSpeed speed;

    bool has_extension(std::string_view extension) const { return extensions.find(extension) != std::string::npos; }
    /// "NVIDIA", "AMD", "Intel", or empty for any other.
    std::string_view maker() const;
    /// Why its own description rules it out; nothing if it does not.
    std::optional<std::string> shortcoming() const;
};

inline constexpr std::string_view driver_advice =
    "Install a driver: pocl-opencl-icd for any CPU, nvidia-opencl-icd, intel-opencl-icd, or for AMD mesa-opencl-icd "
    "with RUSTICL_ENABLE=radeonsi";

/// Every OpenCL device on this machine. Throws, with what to install, if there is none.
std::vector<DeviceInfo> list_devices();

/// The device at the index `wanted`, or else the first whose name or platform contains that text.
DeviceInfo find_device(const std::vector<DeviceInfo>& devices, std::string_view wanted);

} // namespace kernelarium
