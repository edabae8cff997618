#pragma once

#include "engine/core/includes.hpp"

#include <CL/opencl.hpp>

namespace kernelarium {

/// A built program with all that is needed to build it again. Its kernels follow when `built` is replaced.
struct LiveProgram {
    std::string prelude;
    std::vector<SourceFile> parts; ///< The middle one names the program in messages.
    std::string options;

    cl::Program built;
    Sources files;                               ///< The parts and all that they include, as they were built.
    std::map<std::string, cl_uint> kernels_used; ///< With the number of arguments that the host gives each.
};

} // namespace kernelarium
