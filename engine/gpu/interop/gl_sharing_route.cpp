// cl_khr_gl_sharing: OpenCL wraps GL's own buffers and textures, and borrows them between acquire and release.

#include "engine/core/error.hpp"
#include "engine/gpu/interop/route.hpp"

namespace kernelarium {

namespace {

std::vector<cl::Memory> gl_objects(std::span<Link* const> links) {
    std::vector<cl::Memory> objects;
    for (const Link* link : links) {
        objects.push_back(link->image() != nullptr ? cl::Memory(link->image) : cl::Memory(link->memory));
    }
    return objects;
}

class GlSharingRoute final : public Route {
public:
    explicit GlSharingRoute(Device& device) : device_(device) {}

    Link link_buffer(size_t bytes) override {
        Link link{.buffer = make_buffer(bytes)};
        glFinish();
        link.memory = cl::BufferGL(device_.context(), CL_MEM_READ_WRITE, link.buffer);
        return link;
    }

    // Kernels write pixels to a plain buffer on every route, and the device copies them into the shared texture.
    Link link_texture(GLuint texture, size_t bytes) override {
        glFinish();
        return {.memory = cl::Buffer(device_.context(), CL_MEM_READ_WRITE, bytes),
                .image = cl::ImageGL(device_.context(), CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0, texture)};
    }

    void acquire(std::span<Link* const> links) override {
        const auto objects = gl_objects(links);
        device_.queue().enqueueAcquireGLObjects(&objects);
    }

    void release(std::span<Link* const> links) override {
        for (const Link* link : links) {
            if (link->image() != nullptr) {
                const glm::vec<2, size_t> size(link->image_size);
                device_.queue().enqueueCopyBufferToImage(link->memory, link->image, 0, {0, 0, 0}, {size.x, size.y, 1});
            }
        }
        const auto objects = gl_objects(links);
        device_.queue().enqueueReleaseGLObjects(&objects);
    }

    // With this extension, the release itself holds back GL's commands on its objects.
    void make_gl_wait(std::span<Link* const> /*links*/) override {
        if (!device_.info().has_extension("cl_khr_gl_event")) {
            throw Error("the driver lacks cl_khr_gl_event");
        }
        device_.queue().flush();
    }

private:
    Device& device_;
};

} // namespace

std::unique_ptr<Route> open_gl_sharing(Device& device) {
    if (!device.shares_with_gl()) {
        throw Error("this OpenCL context was not made from the OpenGL context");
    }
    return std::make_unique<GlSharingRoute>(device);
}

} // namespace kernelarium
