// Preloaded into the app, this lists one more device, a GPU named "Stand-in", before the real ones. A real device does
// its work, and KERNELARIUM_STAND_IN says what is wrong with it.

#include <CL/cl.h>
#include <CL/cl_gl.h>
#include <dlfcn.h>
#include <unistd.h>

#include <cstring>
#include <regex>
#include <string>

#define REAL(name) (reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name)))

namespace {

constexpr size_t small_group = 64;
constexpr cl_ulong small_local_memory = 32 << 10;

bool plays(std::string_view role) {
    const char* chosen = std::getenv("KERNELARIUM_STAND_IN");
    return chosen != nullptr && role == chosen;
}

/// A real fault: LLVM, inside the drivers, swallows a signal that is only raised.
[[noreturn]] bool crash() {
    __builtin_trap();
}

// For when it is named in an .icd file instead.
const bool is_loaded = !plays("crashes-when-loaded") || crash();

cl_device_id worker = nullptr;
const cl_device_id stand_in = reinterpret_cast<cl_device_id>(&worker); // NOLINT(misc-misplaced-const)
bool is_in_use = false;                                                ///< It had the latest context.

cl_device_id real(cl_device_id device) {
    return device == stand_in ? worker : device;
}

cl_int give_bytes(const void* bytes, size_t size, void* to, size_t* size_out) {
    if (to != nullptr) {
        std::memcpy(to, bytes, size);
    }
    if (size_out != nullptr) {
        *size_out = size;
    }
    return CL_SUCCESS;
}

std::string extensions() {
    std::string listed(1 << 14, 0);
    REAL(clGetDeviceInfo)(worker, CL_DEVICE_EXTENSIONS, listed.size(), listed.data(), nullptr);
    listed.resize(listed.find('\0'));
    if (plays("no-extensions")) {
        return std::regex_replace(listed, std::regex(R"(\w*(fp64|int64|subgroup|cl_nv_)\w*)"), "");
    }
    return listed + (plays("intel") ? " cl_khr_gl_sharing" : "");
}

/// As Intel's driver does from 24.13.
cl_int name_gl_device(const cl_context_properties*, cl_gl_context_info, size_t, void* to, size_t* size_out) {
    constexpr unsigned gl_vendor = 0x1f00;
    reinterpret_cast<const char* (*)(unsigned)>(dlsym(dlopen(nullptr, RTLD_LAZY), "glGetString"))(gl_vendor);
    return give_bytes(&stand_in, sizeof(cl_device_id), to, size_out);
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id* devices,
                      cl_uint* count) {
    cl_device_id first = nullptr;
    if (REAL(clGetDeviceIDs)(platform, type, 1, &first, nullptr) != CL_SUCCESS ||
        (worker != nullptr && first != worker)) {
        return REAL(clGetDeviceIDs)(platform, type, room, devices, count);
    }
    worker = first;
    if (devices != nullptr) {
        devices[0] = stand_in;
        devices[1] = worker;
    }
    const cl_uint both = 2;
    return give_bytes(&both, sizeof(both), count, nullptr);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t room, void* to, size_t* size_out) {
    const auto give = [&](auto value) { return give_bytes(&value, sizeof(value), to, size_out); };
    const auto give_text = [&](const std::string& text) {
        return give_bytes(text.c_str(), text.size() + 1, to, size_out);
    };
    switch (device == stand_in ? name : 0) {
    case CL_DEVICE_NAME:
        return give_text("Stand-in");
    case CL_DEVICE_TYPE:
        return give(cl_device_type{CL_DEVICE_TYPE_GPU});
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
        return give(cl_bool{CL_FALSE});
    case CL_DEVICE_EXTENSIONS:
        return give_text(extensions());
    case CL_DEVICE_OPENCL_C_VERSION:
        return give_text(plays("opencl-c-1.1") ? "OpenCL C 1.1 " : "OpenCL C 1.2 ");
    case CL_DEVICE_GLOBAL_MEM_SIZE:
        return give(cl_ulong{plays("512-mb") ? 512U : 8192U} << 20);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
        return give(cl_ulong{plays("512-mb") || plays("small-allocations") ? 128U : 2048U} << 20);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
        return give(plays("small-groups") ? small_group : 256);
    case CL_DEVICE_LOCAL_MEM_SIZE:
        return give(small_local_memory);
    default:
        return REAL(clGetDeviceInfo)(real(device), name, room, to, size_out);
    }
}

cl_int clRetainDevice(cl_device_id device) {
    return REAL(clRetainDevice)(real(device));
}

cl_int clReleaseDevice(cl_device_id device) {
    return REAL(clReleaseDevice)(real(device));
}

void* clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char* name) {
    return plays("intel") && std::string_view(name) == "clGetGLContextInfoKHR"
               ? reinterpret_cast<void*>(name_gl_device)
               : REAL(clGetExtensionFunctionAddressForPlatform)(platform, name);
}

cl_context clCreateContext(const cl_context_properties*, cl_uint, const cl_device_id* devices,
                           void (*notify)(const char*, const void*, size_t, void*), void* data, cl_int* status) {
    is_in_use = *devices == stand_in;
    cl_device_id device = real(*devices);
    return REAL(clCreateContext)(nullptr, 1, &device, notify, data, status);
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties* properties, cl_int* status) {
    return REAL(clCreateCommandQueueWithProperties)(context, real(device), properties, status);
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint, const cl_device_id* devices, const size_t* sizes,
                                     const unsigned char** binaries, cl_int* binary_status, cl_int* status) {
    cl_device_id device = real(*devices);
    return REAL(clCreateProgramWithBinary)(context, 1, &device, sizes, binaries, binary_status, status);
}

cl_int clBuildProgram(cl_program program, cl_uint, const cl_device_id*, const char* options,
                      void (*notify)(cl_program, void*), void* data) {
    if (is_in_use && plays("crashes-in-kernels")) {
        crash();
    }
    if (is_in_use && plays("hangs")) {
        alarm(std::min(alarm(0), 1U)); // Brings the probe's own deadline forward, if it has one.
        pause();
    }
    return REAL(clBuildProgram)(program, 0, nullptr, options, notify, data);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint, const char** sources, const size_t* lengths,
                                     cl_int* status) {
    std::string source(*sources, *lengths);
    if (is_in_use && plays("no-extensions")) {
        source.insert(0, "#undef atom_add\n#undef atom_max\n#pragma GCC poison atom_add atom_max double double2\n");
    }
    const char* text = source.c_str();
    return REAL(clCreateProgramWithSource)(context, 1, &text, nullptr, status);
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name, size_t room, void* to,
                             size_t* size_out) {
    return REAL(clGetProgramBuildInfo)(program, real(device), name, room, to, size_out);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name, size_t room,
                                void* to, size_t* size_out) {
    if (device == stand_in && plays("small-groups") && name == CL_KERNEL_WORK_GROUP_SIZE) {
        return give_bytes(&small_group, sizeof(small_group), to, size_out);
    }
    return REAL(clGetKernelWorkGroupInfo)(kernel, real(device), name, room, to, size_out);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                              const size_t* items, const size_t* group, cl_uint count, const cl_event* after,
                              cl_event* event) {
    if (is_in_use && plays("slow")) {
        usleep(40'000);
    }
    cl_ulong local_memory = 0;
    REAL(clGetKernelWorkGroupInfo)
    (kernel, worker, CL_KERNEL_LOCAL_MEM_SIZE, sizeof(local_memory), &local_memory, nullptr);
    if (is_in_use && plays("small-groups") &&
        (group[0] * group[1] * group[2] > small_group || local_memory > small_local_memory)) {
        return CL_INVALID_WORK_GROUP_SIZE;
    }
    return REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, items, group, count, after, event);
}

void* clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool waits, cl_map_flags flags, size_t offset,
                         size_t size, cl_uint count, const cl_event* after, cl_event* event, cl_int* status) {
    if (is_in_use && plays("crashes-when-mapping")) {
        crash();
    }
    return REAL(clEnqueueMapBuffer)(queue, buffer, waits, flags, offset, size, count, after, event, status);
}

/// As Intel's driver does under EGL, from 23.13 to 24.13.
cl_mem clCreateFromGLBuffer(cl_context, cl_mem_flags, cl_GLuint, cl_int*) {
    crash();
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
