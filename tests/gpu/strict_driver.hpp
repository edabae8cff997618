#pragma once

#include <string>
#include <vector>

namespace kernelarium::test {

/// While one of these lives, any OpenCL device appears to have cl_khr_gl_sharing. The stand-in copies data where a
/// driver would alias it, and notes every use that the specification leaves undefined. Needs a current GL context.
class StrictDriver {
public:
    StrictDriver();
    ~StrictDriver();
    StrictDriver(const StrictDriver&) = delete;
    StrictDriver& operator=(const StrictDriver&) = delete;

    static const std::vector<std::string>& violations();
    /// As some drivers do, while they share buffers.
    static void refuse_textures();
    /// As cl_khr_gl_event promises. Otherwise only clFinish gives GL an object back.
    static void let_release_hold_gl();
    /// Of shared objects, which the host has not waited for.
    static int gl_uses_in_flight();
    static int acquires();
    static int textures_shared();
};

} // namespace kernelarium::test
