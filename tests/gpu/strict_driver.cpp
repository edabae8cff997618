// The OpenCL functions defined here take the place of the loader's throughout the test program, and pass each call
// on to it. GL's are reached through glad's pointers, which are swapped.

#include "tests/gpu/strict_driver.hpp"

#include "engine/gpu/graphics/gl_objects.hpp"

#include <CL/opencl.h>
#include <dlfcn.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>
#include <map>
#include <optional>

#define REAL(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name))

namespace kernelarium::test {

namespace {

enum class Owner { gl, opencl, releasing };

struct Wrapper {
    GLuint name;
    size_t bytes;
    glm::ivec2 size{0}; ///< Zero for a buffer.
    GLenum type = 0;
    Owner owner = Owner::gl;
    int references = 1;
    int last_gl_use = 0;
};

struct Driver {
    std::map<cl_mem, Wrapper> wrappers;
    std::map<cl_kernel, std::map<cl_uint, cl_mem>> arguments;
    std::vector<std::function<void()>> undo;
    std::vector<std::string> violations;
    int gl_uses = 0;
    int gl_uses_awaited = 0;
    std::map<GLsync, int> gl_uses_before;
    bool release_holds_gl = false;
    int acquires = 0;
    int textures_shared = 0;
    bool refuses_textures = false;
};

std::optional<Driver> driver;

cl_int refuse(const char* violation) {
    driver->violations.emplace_back(violation);
    return CL_INVALID_OPERATION;
}

Wrapper* wrapper_of(cl_mem memory) {
    return driver && driver->wrappers.contains(memory) ? &driver->wrappers.at(memory) : nullptr;
}

bool is_forbidden(cl_mem memory) {
    const Wrapper* wrapper = wrapper_of(memory);
    if (wrapper != nullptr && wrapper->owner != Owner::opencl) {
        refuse("OpenCL used an object outside acquire and release");
        return true;
    }
    return false;
}

void copy_to_gl(cl_command_queue queue, cl_mem memory, const Wrapper& wrapper) {
    std::vector<std::byte> bytes(wrapper.bytes);
    REAL(clEnqueueReadBuffer)(queue, memory, CL_TRUE, 0, bytes.size(), bytes.data(), 0, nullptr, nullptr);
    if (wrapper.size.x > 0) {
        glTextureSubImage2D(wrapper.name, 0, 0, 0, wrapper.size.x, wrapper.size.y, GL_RGBA, wrapper.type, bytes.data());
    } else {
        glCopyNamedBufferSubData(make_buffer(bytes.size(), bytes.data()), wrapper.name, 0, 0, std::ssize(bytes));
    }
}

cl_mem wrap(cl_context context, const Wrapper& wrapper, cl_int* status) {
    cl_mem memory = clCreateBuffer(context, CL_MEM_READ_WRITE, wrapper.bytes, nullptr, status);
    driver->wrappers[memory] = wrapper;
    return memory;
}

cl_int hand_over(cl_uint count, const cl_mem* objects, Owner from, Owner to) {
    for (cl_uint i = 0; i < count; ++i) {
        Wrapper* wrapper = wrapper_of(objects[i]);
        if (wrapper == nullptr || wrapper->owner != from) {
            return refuse("an object was acquired or released out of turn");
        }
        if (wrapper->last_gl_use > driver->gl_uses_awaited) {
            return refuse("an acquire came without a wait for GL");
        }
        wrapper->owner = to;
    }
    return CL_SUCCESS;
}

void complete_releases(cl_command_queue queue) {
    for (auto& [memory, wrapper] : driver->wrappers) {
        if (wrapper.owner == Owner::releasing) {
            copy_to_gl(queue, memory, wrapper);
            wrapper.owner = Owner::gl;
        }
    }
}

cl_int name_any_device(const cl_context_properties* properties, cl_gl_context_info /*question*/, size_t /*room*/,
                       void* answer, size_t* size) {
    while (*properties != CL_CONTEXT_PLATFORM) {
        properties += 2;
    }
    *size = sizeof(cl_device_id);
    return clGetDeviceIDs(std::bit_cast<cl_platform_id>(properties[1]), CL_DEVICE_TYPE_ALL, 1,
                          static_cast<cl_device_id*>(answer), nullptr);
}

/// Runs `Before` with the arguments of each call through one of glad's pointers.
template <auto& Pointer, auto Before>
void watch() {
    static std::remove_reference_t<decltype(Pointer)> original;
    original = std::exchange(Pointer, [](auto... arguments) {
        Before(arguments...);
        original(arguments...);
    });
    driver->undo.emplace_back([] { Pointer = original; });
}

constexpr auto note_draw = [](auto... /*arguments*/) {
    if (std::ranges::any_of(driver->wrappers, [](const auto& entry) { return entry.second.owner != Owner::gl; })) {
        refuse("GL drew before a release had finished");
    }
};

/// Shared objects are bound anew for each draw, so binding one stands for using it.
void note_use(GLuint name, bool is_texture) {
    for (auto& [memory, wrapper] : driver->wrappers) {
        if (wrapper.name == name && (wrapper.size.x > 0) == is_texture) {
            wrapper.last_gl_use = ++driver->gl_uses;
        }
    }
}

void watch_uses() {
    watch<glBindTextureUnit, [](GLuint, GLuint name) { note_use(name, true); }>();
    watch<glBindBuffer, [](GLenum, GLuint name) { note_use(name, false); }>();
    watch<glVertexArrayElementBuffer, [](GLuint, GLuint name) { note_use(name, false); }>();
    watch<glVertexArrayVertexBuffer, [](GLuint, GLuint, GLuint name, auto...) { note_use(name, false); }>();
}

void watch_waits() {
    static const auto place = glFenceSync;
    static const auto await = glClientWaitSync;
    glFenceSync = [](GLenum condition, GLbitfield flags) {
        GLsync fence = place(condition, flags);
        driver->gl_uses_before[fence] = driver->gl_uses;
        return fence;
    };
    glClientWaitSync = [](GLsync fence, GLbitfield /*flags*/, GLuint64 /*patience*/) {
        driver->gl_uses_awaited = std::max(driver->gl_uses_awaited, driver->gl_uses_before[fence]);
        return await(fence, GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED);
    };
    driver->undo.emplace_back([] { std::tie(glFenceSync, glClientWaitSync) = std::tuple(place, await); });
    watch<glFinish, [] { driver->gl_uses_awaited = driver->gl_uses; }>();
}

template <bool IsTexture>
void note_deletion(GLsizei /*count*/, const GLuint* name) {
    for (const auto& [memory, wrapper] : driver->wrappers) {
        if (wrapper.name == *name && (wrapper.size.x > 0) == IsTexture) {
            refuse("GL storage was deleted before its OpenCL wrapper");
        }
    }
}

template <auto&... Pointers>
void watch_draws() {
    (watch<Pointers, note_draw>(), ...);
}

} // namespace

StrictDriver::StrictDriver() {
    driver.emplace();
    watch_draws<glDrawArrays, glDrawArraysInstanced, glDrawElements, glDrawElementsBaseVertex, glDrawElementsInstanced,
                glDrawElementsIndirect, glMultiDrawElementsBaseVertex, glMultiDrawElementsIndirect>();
    watch_uses();
    watch_waits();
    watch<glDeleteBuffers, note_deletion<false>>();
    watch<glDeleteTextures, note_deletion<true>>();
}

StrictDriver::~StrictDriver() {
    std::ranges::for_each(driver->undo, [](const auto& undo) { undo(); });
    driver.reset();
}

const std::vector<std::string>& StrictDriver::violations() {
    return driver->violations;
}

void StrictDriver::refuse_textures() {
    driver->refuses_textures = true;
}

void StrictDriver::let_release_hold_gl() {
    driver->release_holds_gl = true;
}

int StrictDriver::gl_uses_in_flight() {
    return driver->gl_uses - driver->gl_uses_awaited;
}

int StrictDriver::acquires() {
    return driver->acquires;
}

int StrictDriver::textures_shared() {
    return driver->textures_shared;
}

// NOLINTBEGIN(readability-identifier-naming): these names are OpenCL's.
extern "C" {

void* clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char* name) {
    if (driver && std::strcmp(name, "clGetGLContextInfoKHR") == 0) {
        return reinterpret_cast<void*>(name_any_device);
    }
    return REAL(clGetExtensionFunctionAddressForPlatform)(platform, name);
}

cl_context clCreateContext(const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                           void (*notify)(const char*, const void*, size_t, void*), void* data, cl_int* status) {
    return REAL(clCreateContext)(driver ? nullptr : properties, count, devices, notify, data, status);
}

cl_mem clCreateFromGLBuffer(cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int* status) {
    if (!driver) {
        return REAL(clCreateFromGLBuffer)(context, flags, name, status);
    }
    GLint64 bytes = 0;
    glGetNamedBufferParameteri64v(name, GL_BUFFER_SIZE, &bytes);
    return wrap(context, {name, static_cast<size_t>(bytes)}, status);
}

cl_mem clCreateFromGLTexture(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level, cl_GLuint name,
                             cl_int* status) {
    if (!driver) {
        return REAL(clCreateFromGLTexture)(context, flags, target, level, name, status);
    }
    if (driver->refuses_textures) {
        *status = CL_INVALID_GL_OBJECT;
        return nullptr;
    }
    glm::ivec2 size;
    GLint format = 0;
    glGetTextureLevelParameteriv(name, level, GL_TEXTURE_WIDTH, &size.x);
    glGetTextureLevelParameteriv(name, level, GL_TEXTURE_HEIGHT, &size.y);
    glGetTextureLevelParameteriv(name, level, GL_TEXTURE_INTERNAL_FORMAT, &format);
    const size_t pixels = static_cast<size_t>(size.x) * size.y;
    const std::map<GLint, Wrapper> shareable{{GL_RGBA8, {name, 4 * pixels, size, GL_UNSIGNED_BYTE}},
                                             {GL_RGBA16F, {name, 8 * pixels, size, GL_HALF_FLOAT}}};
    ++driver->textures_shared;
    return wrap(context, shareable.at(format), status);
}

cl_int clRetainMemObject(cl_mem memory) {
    if (Wrapper* wrapper = wrapper_of(memory)) {
        ++wrapper->references;
    }
    return REAL(clRetainMemObject)(memory);
}

cl_int clReleaseMemObject(cl_mem memory) {
    if (Wrapper* wrapper = wrapper_of(memory); wrapper != nullptr && --wrapper->references == 0) {
        if (wrapper->owner != Owner::gl) {
            refuse("a wrapper was destroyed while acquired");
        }
        driver->wrappers.erase(memory);
    }
    return REAL(clReleaseMemObject)(memory);
}

cl_int clEnqueueAcquireGLObjects(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_uint waits,
                                 const cl_event* wait_for, cl_event* event) {
    if (!driver) {
        return REAL(clEnqueueAcquireGLObjects)(queue, count, objects, waits, wait_for, event);
    }
    ++driver->acquires;
    return hand_over(count, objects, Owner::gl, Owner::opencl);
}

cl_int clEnqueueReleaseGLObjects(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_uint waits,
                                 const cl_event* wait_for, cl_event* event) {
    if (!driver) {
        return REAL(clEnqueueReleaseGLObjects)(queue, count, objects, waits, wait_for, event);
    }
    const cl_int status = hand_over(count, objects, Owner::opencl, Owner::releasing);
    if (driver->release_holds_gl) {
        complete_releases(queue);
    }
    return status;
}

cl_int clFinish(cl_command_queue queue) {
    if (driver) {
        complete_releases(queue);
    }
    return REAL(clFinish)(queue);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
    if (driver) {
        cl_mem memory = nullptr;
        std::memcpy(&memory, value, size == sizeof(cl_mem) ? size : 0);
        auto& arguments = driver->arguments[kernel];
        arguments.erase(arguments.upper_bound(index), arguments.end()); // Left by a kernel that had this address.
        arguments[index] = memory;
    }
    return REAL(clSetKernelArg)(kernel, index, size, value);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                              const size_t* items, const size_t* group, cl_uint waits, const cl_event* wait_for,
                              cl_event* event) {
    if (driver &&
        std::ranges::any_of(driver->arguments[kernel], [](auto entry) { return is_forbidden(entry.second); })) {
        return CL_INVALID_OPERATION;
    }
    return REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, items, group, waits, wait_for, event);
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset,
                           size_t bytes, cl_uint waits, const cl_event* wait_for, cl_event* event) {
    return is_forbidden(from) || is_forbidden(to)
               ? CL_INVALID_OPERATION
               : REAL(clEnqueueCopyBuffer)(queue, from, to, from_offset, to_offset, bytes, waits, wait_for, event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem from, cl_bool blocking, size_t offset, size_t bytes, void* to,
                           cl_uint waits, const cl_event* wait_for, cl_event* event) {
    return is_forbidden(from)
               ? CL_INVALID_OPERATION
               : REAL(clEnqueueReadBuffer)(queue, from, blocking, offset, bytes, to, waits, wait_for, event);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem to, const void* pattern, size_t pattern_bytes, size_t offset,
                           size_t bytes, cl_uint waits, const cl_event* wait_for, cl_event* event) {
    return is_forbidden(to)
               ? CL_INVALID_OPERATION
               : REAL(clEnqueueFillBuffer)(queue, to, pattern, pattern_bytes, offset, bytes, waits, wait_for, event);
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem from, cl_mem to, size_t offset, const size_t* origin,
                                  const size_t* region, cl_uint waits, const cl_event* wait_for, cl_event* event) {
    const Wrapper* wrapper = wrapper_of(to);
    if (wrapper == nullptr) {
        return REAL(clEnqueueCopyBufferToImage)(queue, from, to, offset, origin, region, waits, wait_for, event);
    }
    if (glm::ivec2(region[0], region[1]) != wrapper->size) {
        return refuse("a copy did not match its texture");
    }
    return clEnqueueCopyBuffer(queue, from, to, offset, 0, wrapper->bytes, waits, wait_for, event);
}
}
// NOLINTEND(readability-identifier-naming)

} // namespace kernelarium::test
