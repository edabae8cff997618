#include "engine/gpu/interop/gl_context_properties.hpp"

#include "engine/platform/gl_binding.hpp"

#include <dlfcn.h>

namespace kernelarium {

namespace {

cl_context_properties as_property(void* handle) {
    return reinterpret_cast<cl_context_properties>(handle);
}

} // namespace

std::vector<cl_context_properties> current_gl_properties() {
    // Given these, Intel's driver looks for glGetString among the program's global symbols, and calls it unchecked.
    dlopen("libOpenGL.so.0", RTLD_LAZY | RTLD_GLOBAL);
    const GlBinding gl = GlBinding::current();
    return {CL_GL_CONTEXT_KHR, as_property(gl.context), gl.is_egl ? CL_EGL_DISPLAY_KHR : CL_GLX_DISPLAY_KHR,
            as_property(gl.display)};
}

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

} // namespace kernelarium
