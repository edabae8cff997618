#include "engine/platform/gl_context.hpp"

#include "engine/core/error.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <vector>

namespace kernelarium {

namespace {

std::string gl_string(GLenum name) {
    return reinterpret_cast<const char*>(glGetString(name));
}

/// EGL lists GPUs before its software renderer.
std::vector<EGLDeviceEXT> egl_devices() {
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    std::vector<EGLDeviceEXT> devices(16);
    EGLint count = 0;
    if (query == nullptr || query(static_cast<EGLint>(devices.size()), devices.data(), &count) == EGL_FALSE ||
        count == 0) {
        throw Error("EGL found no device to draw with. Install libegl-mesa0 and libgl1-mesa-dri, or your GPU's driver");
    }
    devices.resize(count);
    return devices;
}

} // namespace

GlInfo GlInfo::current() {
    GlInfo info{gl_string(GL_RENDERER), gl_string(GL_VERSION), gl_string(GL_VENDOR)};
    for (const char* name : {"llvmpipe", "softpipe", "SwiftShader"}) {
        info.is_software |= info.renderer.find(name) != std::string::npos;
    }
    return info;
}

void refuse_old_gl(const std::string& detail) {
    throw Error("OpenGL 4.5 is needed, and {}. Update the graphics driver, or set LIBGL_ALWAYS_SOFTWARE=1 to draw on "
                "the CPU",
                detail);
}

void load_gl(GLADloadfunc loader) {
    const int version = gladLoadGL(loader);
    if (version < GLAD_MAKE_VERSION(4, 5)) {
        refuse_old_gl(fmt::format("this driver has {}.{}", GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version)));
    }
}

HeadlessContext::HeadlessContext() {
    constexpr std::array<EGLint, 7> wanted{
        EGL_CONTEXT_MAJOR_VERSION,           4,       EGL_CONTEXT_MINOR_VERSION, 5, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    for (EGLDeviceEXT device : egl_devices()) {
        display_ = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        if (eglInitialize(display_, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
            continue;
        }
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted.data());
        if (context_ != EGL_NO_CONTEXT &&
            eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE) {
            load_gl(eglGetProcAddress);
            return;
        }
    }
    refuse_old_gl("no EGL device offers it");
}

HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

} // namespace kernelarium
