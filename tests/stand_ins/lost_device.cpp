// Preloaded into the app, this makes the OpenCL device fail for good after LAUNCHES_BEFORE_LOSS kernels.

#include <CL/cl.h>
#include <dlfcn.h>

#include <cerrno>
#include <climits>
#include <cstdlib>
#include <string_view>

namespace {

// The app's probe, which it starts by this name, must find the device sound.
long launches_left = std::string_view(program_invocation_name) == "/proc/self/exe"
                         ? LONG_MAX
                         : std::strtol(std::getenv("LAUNCHES_BEFORE_LOSS"), nullptr, 10);

template <typename Function, typename... Arguments>
cl_int unless_lost(const char* name, Arguments... arguments) {
    return launches_left > 0 ? reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name))(arguments...) : CL_OUT_OF_RESOURCES;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                              const size_t* items, const size_t* group, cl_uint count, const cl_event* after,
                              cl_event* event) {
    const cl_int status = unless_lost<decltype(clEnqueueNDRangeKernel)>(
        "clEnqueueNDRangeKernel", queue, kernel, dimensions, offset, items, group, count, after, event);
    --launches_left;
    return status;
}

cl_int clFinish(cl_command_queue queue) {
    return unless_lost<decltype(clFinish)>("clFinish", queue);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool waits, size_t offset, size_t size,
                            const void* bytes, cl_uint count, const cl_event* after, cl_event* event) {
    return unless_lost<decltype(clEnqueueWriteBuffer)>("clEnqueueWriteBuffer", queue, buffer, waits, offset, size,
                                                       bytes, count, after, event);
}

// A real driver may wait here for ever.
cl_int clReleaseContext(cl_context context) {
    if (launches_left <= 0) {
        std::abort();
    }
    return unless_lost<decltype(clReleaseContext)>("clReleaseContext", context);
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
