#pragma once

#include "engine/graphics/gl_context.hpp"
#include "engine/interop/interop.hpp"

namespace kernelarium {

/// A device, with the answers to those of its checks that have been made.
struct CheckedDevice {
    DeviceInfo info;
    DriverChecks checks;
};

/// The current GL context with an OpenCL device joined to it. Destroy it before that context.
struct Machine {
    /// Makes any check that it needs and that has no answer yet.
    Machine(CheckedDevice checked, std::optional<RouteKind> route);

    GlInfo gl = GlInfo::current();
    Device device;
    Interop interop;
};

} // namespace kernelarium
