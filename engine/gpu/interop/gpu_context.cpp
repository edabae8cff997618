#include "engine/gpu/interop/gpu_context.hpp"

#include "engine/platform/gl_binding.hpp"

#include <dlfcn.h>

#include <algorithm>

namespace kernelarium {

namespace {

cl_context_properties as_property(void* handle) {
    return reinterpret_cast<cl_context_properties>(handle);
}

/// The OpenCL context properties that name the current GLX or EGL context, without the closing zero.
std::vector<cl_context_properties> current_gl_properties() {
    // Given these, Intel's driver looks for glGetString among the program's global symbols, and calls it unchecked.
    dlopen("libOpenGL.so.0", RTLD_LAZY | RTLD_GLOBAL);
    const GlBinding gl = GlBinding::current();
    return {CL_GL_CONTEXT_KHR, as_property(gl.context), gl.is_egl ? CL_EGL_DISPLAY_KHR : CL_GLX_DISPLAY_KHR,
            as_property(gl.display)};
}

/// Whether the driver says that this device drives the current GL context. This is the only safe test:
/// NVIDIA shares without listing cl_khr_gl_sharing, and PoCL accepts a GL context and then ends the process.
bool drives_current_gl(const DeviceInfo& device) {
    // The loader offers the function below even for a driver that lacks it, and then calls a null pointer.
    // NVIDIA's driver has it, whether or not it lists the extension.
    if (!device.has_extension("cl_khr_gl_sharing") && device.maker() != "NVIDIA") {
        return false;
    }
    const auto ask = reinterpret_cast<clGetGLContextInfoKHR_fn>(
        clGetExtensionFunctionAddressForPlatform(device.platform, "clGetGLContextInfoKHR"));
    auto properties = current_gl_properties();
    properties.insert(properties.end(), {CL_CONTEXT_PLATFORM, as_property(device.platform), 0});
    cl_device_id driver = nullptr;
    size_t size = 0; // No match is a success with size 0.
    return ask != nullptr &&
           ask(properties.data(), CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, sizeof(cl_device_id), &driver, &size) ==
               CL_SUCCESS &&
           size > 0 && driver == device.handle();
}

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
    : device(open_device(checked, std::move(source))), interop(device, route, checked.checks) {
    interop.set_order(usual_order());
}

// Only two processors can work at once. One GPU takes turns, and each turn then counts in the other API's timings.
Order GpuContext::usual_order() const {
    return !gl.is_software && device.info().kind == DeviceKind::cpu ? Order::overlapped : Order::portable;
}

DeviceInfo GpuContext::likeliest_device() {
    return std::ranges::max(list_devices(), {}, [](const DeviceInfo& each) {
        return std::tuple(!each.shortcoming(), drives_current_gl(each), each.kind);
    });
}

} // namespace kernelarium
