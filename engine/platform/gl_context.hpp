#pragma once

#include <glad/gl.h>

#include <string>

namespace kernelarium {

/// What drives the current GL context.
struct GlInfo {
    std::string renderer;
    std::string version;
    std::string vendor;
    bool is_software = false;

    static GlInfo current();
};

/// Loads GL's functions for the current context. Throws, with the remedy, if it is older than 4.5.
void load_gl(GLADloadfunc loader);

/// The error for a driver that would not give a 4.5 core context.
[[noreturn]] void refuse_old_gl(const std::string& detail);

/// A GL 4.5 context that needs no display, current for as long as it lives. It takes a GPU if EGL lists one.
class HeadlessContext {
public:
    HeadlessContext();
    ~HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

private:
    void* display_ = nullptr;
    void* context_ = nullptr;
};

} // namespace kernelarium
