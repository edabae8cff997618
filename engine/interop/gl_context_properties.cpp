#include "engine/interop/gl_context_properties.hpp"

#include <EGL/egl.h>

// Declared here because <GL/glx.h> brings all of Xlib's macros with it.
extern "C" {
void* glXGetCurrentContext(); // NOLINT(readability-identifier-naming)
void* glXGetCurrentDisplay(); // NOLINT(readability-identifier-naming)
}

namespace kernelarium {

namespace {

cl_context_properties as_property(void* handle) {
    return reinterpret_cast<cl_context_properties>(handle);
}

} // namespace

std::vector<cl_context_properties> current_gl_properties() {
    if (eglGetCurrentContext() != EGL_NO_CONTEXT) {
        return {CL_GL_CONTEXT_KHR, as_property(eglGetCurrentContext()), CL_EGL_DISPLAY_KHR,
                as_property(eglGetCurrentDisplay())};
    }
    return {CL_GL_CONTEXT_KHR, as_property(glXGetCurrentContext()), CL_GLX_DISPLAY_KHR,
            as_property(glXGetCurrentDisplay())};
}

bool drives_current_gl(const DeviceInfo& device) {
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
