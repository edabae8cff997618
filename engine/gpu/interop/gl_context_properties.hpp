#pragma once

#include "engine/gpu/compute/device_list.hpp"

namespace kernelarium {

/// The OpenCL context properties that name the current GLX or EGL context, without the closing zero.
std::vector<cl_context_properties> current_gl_properties();

/// Whether the driver says that this device drives the current GL context. This is the only safe test:
/// NVIDIA shares without listing cl_khr_gl_sharing, and PoCL accepts a GL context and then ends the process.
bool drives_current_gl(const DeviceInfo& device);

} // namespace kernelarium
