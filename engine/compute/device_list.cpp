#include "engine/compute/device_list.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace kernelarium {

namespace {

DeviceInfo describe(const cl::Platform& platform, const cl::Device& device, int index) {
    DeviceInfo info{
        .handle = device,
        .platform = platform(),
        .index = index,
        .name = std::string(trim(device.getInfo<CL_DEVICE_NAME>())),
        .platform_name = platform.getInfo<CL_PLATFORM_NAME>(),
        .driver = device.getInfo<CL_DRIVER_VERSION>(),
        .extensions = device.getInfo<CL_DEVICE_EXTENSIONS>(),
        .is_gpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) == 0,
        .compute_units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
        .memory_bytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
        .max_allocation_bytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
    };
    info.has_ptx = info.has_extension("cl_nv_compiler_options");
    return info;
}

std::vector<cl::Platform> list_platforms() {
    std::vector<cl::Platform> platforms;
    try {
        cl::Platform::get(&platforms);
    } catch (const cl::Error& error) {
        if (error.err() != CL_PLATFORM_NOT_FOUND_KHR) {
            throw;
        }
    }
    return platforms;
}

} // namespace

std::vector<DeviceInfo> list_devices() {
    std::vector<DeviceInfo> found;
    for (const cl::Platform& platform : list_platforms()) {
        std::vector<cl::Device> devices;
        platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
        for (const cl::Device& device : devices) {
            found.push_back(describe(platform, device, static_cast<int>(found.size())));
        }
    }
    if (found.empty()) {
        throw Error("no OpenCL device was found. Install a driver: pocl-opencl-icd (any CPU), nvidia-opencl-icd, "
                    "intel-opencl-icd or mesa-opencl-icd (AMD)");
    }
    return found;
}

DeviceInfo find_device(const std::vector<DeviceInfo>& devices, std::string_view wanted) {
    const auto index = parse_number<size_t>(wanted);
    if (index && *index < devices.size()) {
        return devices[*index];
    }
    // One digit is a wrong index, never part of a name; 3090 may be.
    const bool may_be_name = !index || trim(wanted).size() > 1;
    std::vector<std::string> names;
    for (const DeviceInfo& device : devices) {
        const std::string label = lowercase(device.name + " " + device.platform_name);
        if (may_be_name && label.find(lowercase(trim(wanted))) != std::string::npos) {
            return device;
        }
        names.push_back(fmt::format("{} ({})", device.index, device.name));
    }
    throw InputError("no OpenCL device matches '{}'. Choose {}", wanted, list_alternatives(names));
}

} // namespace kernelarium
