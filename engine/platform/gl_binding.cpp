#include "engine/platform/gl_binding.hpp"

#include "engine/core/error.hpp"

#include <EGL/egl.h>

#include <bit>

// Declared here because <GL/glx.h> brings all of Xlib's macros with it.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
void* glXGetCurrentContext();
void* glXGetCurrentDisplay();
unsigned long glXGetCurrentDrawable();
int glXMakeCurrent(void* display, unsigned long drawable, void* context);
}
// NOLINTEND(readability-identifier-naming)

namespace kernelarium {

GlBinding GlBinding::current() {
    if (eglGetCurrentContext() != EGL_NO_CONTEXT) {
        return {true, eglGetCurrentDisplay(), std::bit_cast<uintptr_t>(eglGetCurrentSurface(EGL_DRAW)),
                eglGetCurrentContext()};
    }
    return {false, glXGetCurrentDisplay(), glXGetCurrentDrawable(), glXGetCurrentContext()};
}

void GlBinding::bind() const {
    auto* const egl_surface = std::bit_cast<EGLSurface>(surface);
    const bool is_bound = is_egl ? eglBindAPI(EGL_OPENGL_API) == EGL_TRUE &&
                                       eglMakeCurrent(display, egl_surface, egl_surface, context) == EGL_TRUE
                                 : glXMakeCurrent(display, surface, context) != 0;
    if (!is_bound) {
        throw Error("the graphics driver would not move an OpenGL context to another thread");
    }
}

void GlBinding::release() const {
    GlBinding{is_egl, display}.bind();
}

} // namespace kernelarium
