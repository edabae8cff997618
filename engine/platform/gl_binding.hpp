#pragma once

#include <cstdint>

namespace kernelarium {

/// A GL context and the surface that it draws on, under GLX or EGL.
struct GlBinding {
    /// This thread's.
    static GlBinding current();

    /// Makes it this thread's. Neither the context nor the surface may be in use on another.
    void bind() const;
    void release() const;

    bool is_egl = false;
    void* display = nullptr;
    uintptr_t surface = 0;
    void* context = nullptr;
};

} // namespace kernelarium
