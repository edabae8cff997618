#include "engine/interop/machine.hpp"

#include "engine/interop/gl_context_properties.hpp"

namespace kernelarium {

namespace {

void make_shared_context(const DeviceInfo& info) {
    const char* remedy = info.maker() == "NVIDIA" ? ". NVIDIA's needs a window on X11, drawn by the same GPU" : "";
    if (!drives_current_gl(info)) {
        throw Error("OpenCL runs on {}, whose driver does not share with OpenGL on {}{}", info.name,
                    GlInfo::current().renderer, remedy);
    }
    try {
        const Device trial(info, current_gl_properties());
    } catch (const cl::Error&) {
        throw Error("the driver would not make an OpenCL context from this OpenGL context{}", remedy);
    }
}

Device open_device(CheckedDevice& checked) {
    const bool shares = !checked.checks.obstacle(gl_context_check, [&] { make_shared_context(checked.info); });
    return shares ? Device(checked.info, current_gl_properties()) : Device(checked.info);
}

} // namespace

Machine::Machine(CheckedDevice checked, std::optional<RouteKind> route)
    : device(open_device(checked)), interop(device, route, checked.checks) {}

} // namespace kernelarium
