#pragma once

#include <exception>
#include <string>

namespace kernelarium {

/// "CL_OUT_OF_RESOURCES (-5)"
std::string describe_status(int status);

/// The text to show for any exception. An OpenCL one alone would give only the name of the call.
std::string describe_failure(const std::exception& failure);

} // namespace kernelarium
