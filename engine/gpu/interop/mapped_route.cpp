// A GL buffer stays mapped, and OpenCL uses that mapping as a buffer's storage.
// A CPU device then writes GL's memory directly; a GPU sends what was written over the bus, once.

#include "engine/gpu/interop/route.hpp"

namespace kernelarium {

namespace {

class MappedRoute final : public Route {
public:
    explicit MappedRoute(Device& device) : device_(device) {}

    Link link_buffer(size_t bytes) override {
        constexpr GLbitfield access = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
        Link link{.buffer = make_buffer(bytes, nullptr, access)};
        void* mapping = glMapNamedBufferRange(link.buffer, 0, static_cast<GLsizeiptr>(bytes), access);
        check_gl("mapping a buffer");
        link.memory = cl::Buffer(device_.context(), CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes, mapping);
        return link;
    }

    // Mapping is what obliges OpenCL to bring the host's memory up to date.
    void release(std::span<Link* const> links) override {
        // Rusticl 22.3 corrupts its heap if a map that has not finished is unmapped.
        const cl_bool waits = device_.info().platform_name == "rusticl" ? CL_TRUE : CL_FALSE;
        for (const Link* link : links) {
            if (link->written_count > 0) {
                void* written = device_.queue().enqueueMapBuffer(link->memory, waits, CL_MAP_READ, link->written_first,
                                                                 link->written_count);
                device_.queue().enqueueUnmapMemObject(link->memory, written);
            }
        }
    }

private:
    Device& device_;
};

} // namespace

std::unique_ptr<Route> open_mapped(Device& device) {
    return std::make_unique<MappedRoute>(device);
}

} // namespace kernelarium
