#include "engine/gpu/interop/gpu_context.hpp"

#include "engine/gpu/interop/gl_context_properties.hpp"

#include <algorithm>

namespace kernelarium {

namespace {

void make_shared_context(const DeviceInfo& info) {
    const char* remedy = info.maker() == "NVIDIA" ? ". NVIDIA's needs a window on X11, drawn by the same GPU" : "";
    if (!drives_current_gl(info)) {
        throw Error("OpenCL runs on {}, whose driver does not share with OpenGL on {}{}", info.name,
                    GlInfo::current().renderer, remedy);
    }
    try {
        const Device trial(info, nullptr, current_gl_properties());
    } catch (const cl::Error&) {
        throw Error("the driver would not make an OpenCL context from this OpenGL context{}", remedy);
    }
}

Device open_device(CheckedDevice& checked, std::shared_ptr<ProgramSource> source) {
    const bool shares = !checked.checks.obstacle(gl_context_check, [&] { make_shared_context(checked.info); });
    return Device(checked.info, std::move(source),
                  shares ? current_gl_properties() : std::vector<cl_context_properties>());
}

} // namespace

GpuContext::GpuContext(CheckedDevice checked, std::optional<RouteKind> route, std::shared_ptr<ProgramSource> source)
    : device(open_device(checked, std::move(source))), interop(device, route, checked.checks) {}

DeviceInfo GpuContext::likeliest_device() {
    return std::ranges::max(list_devices(), {}, [](const DeviceInfo& each) {
        return std::tuple(!each.shortcoming(), drives_current_gl(each), each.kind);
    });
}

} // namespace kernelarium
