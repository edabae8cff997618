#pragma once

#include "engine/gpu/interop/interop.hpp"
#include "engine/platform/gl_context.hpp"

namespace kernelarium {

/// A device, with the answers to those of its checks that have been made.
struct CheckedDevice {
    DeviceInfo info;
    DriverChecks checks;
};

/// The current GL context with an OpenCL device joined to it. Destroy it before that context.
struct GpuContext {
    /// Makes any check that it needs and that has no answer yet.
    GpuContext(CheckedDevice checked, std::optional<RouteKind> route, std::shared_ptr<ProgramSource> source);
    /// With the device that draws, or else the first GPU, and the best route that works.
    GpuContext() : GpuContext({likeliest_device()}, std::nullopt, std::make_shared<ProgramSource>()) {}

    static DeviceInfo likeliest_device();
    Order usual_order() const;

    GlInfo gl = GlInfo::current();
    Device device;
    Interop interop;
};

} // namespace kernelarium
