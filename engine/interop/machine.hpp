#pragma once

#include "engine/graphics/gl_context.hpp"
#include "engine/interop/interop.hpp"

namespace kernelarium {

/// The device that `wanted` names. If that is empty: the one that drives the current GL context, or else the first
/// GPU, or else the first device.
DeviceInfo choose_device(std::string_view wanted);

/// The current GL context with an OpenCL device joined to it. Destroy it before that context.
struct Machine {
    Machine(const DeviceInfo& info, std::optional<RouteKind> route);

    /// Whether scenes start at their GPU sizes: both computing and drawing must be up to them.
    bool is_gpu_class() const { return device.is_gpu() && !gl.is_software; }

    GlInfo gl = GlInfo::current();
    Device device;
    Interop interop;
};

} // namespace kernelarium
