// Preloaded into the app, this makes the OpenCL device fail for good after a number of frames.

#include <CL/cl.h>
#include <dlfcn.h>

namespace {

int finishes_left = 40;

template <typename Function, typename... Arguments>
cl_int unless_lost(const char* name, Arguments... arguments) {
    return finishes_left > 0 ? reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name))(arguments...) : CL_OUT_OF_RESOURCES;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
cl_int clFinish(cl_command_queue queue) {
    --finishes_left;
    return unless_lost<decltype(clFinish)>("clFinish", queue);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool waits, size_t offset, size_t size,
                            const void* bytes, cl_uint count, const cl_event* after, cl_event* event) {
    return unless_lost<decltype(clEnqueueWriteBuffer)>("clEnqueueWriteBuffer", queue, buffer, waits, offset, size,
                                                       bytes, count, after, event);
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
