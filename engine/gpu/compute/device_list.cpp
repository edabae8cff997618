#include "engine/gpu/compute/device_list.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/gpu/compute/failure.hpp"

#include <bit>
#include <map>

namespace kernelarium {

namespace {

constexpr size_t least_group = 64;
constexpr size_t least_local_memory_bytes = 32 << 10;

/// The number in "OpenCL C 1.2 PoCL".
double version_in(std::string_view text) {
    const size_t first = std::min(text.find_first_of("123456789"), text.size());
    return parse_number<double>(text.substr(first, 3)).value_or(0);
}

DeviceKind kind_of(const cl::Device& device) {
    if ((device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0) {
        return DeviceKind::cpu;
    }
    cl_bool shares_memory = CL_FALSE;
    clGetDeviceInfo(device(), CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof(shares_memory), &shares_memory, nullptr);
    return shares_memory == CL_TRUE ? DeviceKind::integrated_gpu : DeviceKind::discrete_gpu;
}

void switch_off_unwanted_features(DeviceInfo& info) {
    const std::map<std::string, bool*> features{{"ptx", &info.has_ptx},
                                                {"sub-groups", &info.has_sub_groups},
                                                {"doubles", &info.has_doubles},
                                                {"atomics64", &info.has_64_bit_atomics},
                                                {"timer", &info.has_timer}};
    const char* unwanted = std::getenv("KERNELARIUM_WITHOUT");
    for (const std::string_view name : split(unwanted != nullptr ? unwanted : "", ',')) {
        if (features.contains(lowercase(name))) {
            *features.at(lowercase(name)) = false;
        } else if (!name.empty()) {
            throw InputError("KERNELARIUM_WITHOUT can list ptx, sub-groups, doubles, atomics64 and timer, not '{}'",
                             name);
        }
    }
}

DeviceInfo describe(const cl::Platform& platform, const cl::Device& device, int index) {
    DeviceInfo info{
        .handle = device,
        .platform = platform(),
        .index = index,
        .name = std::string(trim(device.getInfo<CL_DEVICE_NAME>())),
        .platform_name = platform.getInfo<CL_PLATFORM_NAME>(),
        .driver = device.getInfo<CL_DRIVER_VERSION>(),
        .extensions = device.getInfo<CL_DEVICE_EXTENSIONS>(),
        .vendor_id = device.getInfo<CL_DEVICE_VENDOR_ID>(),
        .version = version_in(device.getInfo<CL_DEVICE_VERSION>()),
        .language_version = version_in(device.getInfo<CL_DEVICE_OPENCL_C_VERSION>()),
        .kind = kind_of(device),
        .has_timer = device.getInfo<CL_DEVICE_PROFILING_TIMER_RESOLUTION>() > 0, // Rusticl 22.3 has none.
        .compute_units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
        .largest_group = std::bit_floor(std::min(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                                                 device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0))),
        .local_memory_bytes = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(),
        .memory_bytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
        .max_allocation_bytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
    };
    // llvmpipe runs work-items in the lanes of its vectors, as a GPU does, and cuts long loops short.
    info.is_gpu = info.kind != DeviceKind::cpu || info.name.starts_with("llvmpipe");
    info.has_ptx = info.has_extension("cl_nv_compiler_options");
    info.has_sub_groups = info.has_extension("cl_intel_subgroups") || info.has_extension("cl_khr_subgroup_shuffle");
    info.has_doubles = info.has_extension("cl_khr_fp64");
    info.has_64_bit_atomics =
        info.has_extension("cl_khr_int64_base_atomics") && info.has_extension("cl_khr_int64_extended_atomics");
    switch_off_unwanted_features(info);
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

std::string_view DeviceInfo::maker() const {
    return vendor_id == 0x10de ? "NVIDIA" : vendor_id == 0x1002 ? "AMD" : vendor_id == 0x8086 ? "Intel" : "";
}

std::optional<std::string> DeviceInfo::shortcoming() const {
    if (language_version < 1.2) {
        return fmt::format("its driver, {}, has OpenCL C {:.1f}, and 1.2 is needed{}", platform_name, language_version,
                           platform_name == "Clover" ? ". Mesa's newer driver, Rusticl, has that: set "
                                                       "RUSTICL_ENABLE=radeonsi"
                                                     : "");
    }
    if (largest_group < least_group || local_memory_bytes < least_local_memory_bytes) {
        return fmt::format("it has work-groups of {} with {} bytes of local memory, and {} with {} are needed",
                           largest_group, local_memory_bytes, least_group, least_local_memory_bytes);
    }
    return std::nullopt;
}

std::vector<DeviceInfo> list_devices() {
    std::vector<DeviceInfo> found;
    std::string failures;
    for (const cl::Platform& platform : list_platforms()) {
        try {
            std::vector<cl::Device> devices;
            platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
            for (const cl::Device& device : devices) {
                found.push_back(describe(platform, device, static_cast<int>(found.size())));
            }
        } catch (const cl::Error& error) { // One broken driver must not hide the others.
            failures += fmt::format(" ({})", describe_failure(error));
        }
    }
    if (found.empty()) {
        throw Error("no OpenCL device was found{}. {}", failures, driver_advice);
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
