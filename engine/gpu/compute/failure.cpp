#include "engine/gpu/compute/failure.hpp"

#include <CL/opencl.hpp>
#include <fmt/core.h>

#include <map>

namespace kernelarium {

std::string describe_status(int status) {
#define NAMED(code)                                                                                                    \
    { code, #code }
    static const std::map<int, const char*> names{
        NAMED(CL_DEVICE_NOT_AVAILABLE),    NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
        NAMED(CL_OUT_OF_RESOURCES),        NAMED(CL_OUT_OF_HOST_MEMORY),
        NAMED(CL_INVALID_VALUE),           NAMED(CL_INVALID_CONTEXT),
        NAMED(CL_INVALID_COMMAND_QUEUE),   NAMED(CL_INVALID_MEM_OBJECT),
        NAMED(CL_INVALID_KERNEL_NAME),     NAMED(CL_INVALID_ARG_VALUE),
        NAMED(CL_INVALID_ARG_SIZE),        NAMED(CL_INVALID_KERNEL_ARGS),
        NAMED(CL_INVALID_WORK_GROUP_SIZE), NAMED(CL_INVALID_OPERATION),
        NAMED(CL_INVALID_GL_OBJECT),       NAMED(CL_INVALID_BUFFER_SIZE),
        NAMED(CL_INVALID_PROPERTY),        NAMED(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR),
    };
#undef NAMED
    const auto found = names.find(status);
    return found != names.end() ? fmt::format("{} ({})", found->second, status) : fmt::format("error {}", status);
}

std::string describe_failure(const std::exception& failure) {
    if (const auto* error = dynamic_cast<const cl::Error*>(&failure)) {
        return fmt::format("{} gave {}", error->what(), describe_status(error->err()));
    }
    if (dynamic_cast<const std::bad_alloc*>(&failure) != nullptr) {
        return "the computer ran out of memory";
    }
    return failure.what();
}

} // namespace kernelarium
