#pragma once

#include <CL/opencl.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace kernelarium {

struct DeviceInfo {
    cl::Device handle;
    cl_platform_id platform = nullptr;
    int index = 0;
    std::string name;
    std::string platform_name;
    std::string driver;
    std::string extensions;
    /// Picks how kernels divide their work. Tests flip it to run both layouts on one device.
    bool is_gpu = false;
    /// NVIDIA's compiler accepts inline PTX.
    bool has_ptx = false;
    unsigned compute_units = 0;
    size_t memory_bytes = 0;
    size_t max_allocation_bytes = 0;

    bool has_extension(std::string_view extension) const { return extensions.find(extension) != std::string::npos; }
};

/// Every OpenCL device on this machine. Throws, with what to install, if there is none.
std::vector<DeviceInfo> list_devices();

/// The device at the index `wanted`, or else the first whose name or platform contains that text.
DeviceInfo find_device(const std::vector<DeviceInfo>& devices, std::string_view wanted);

} // namespace kernelarium
