// A GL buffer stays mapped, and OpenCL uses that mapping as a buffer's storage.
// A CPU device then writes GL's memory directly; a GPU sends what was written over the bus, once.

#include "engine/gpu/interop/route.hpp"
#include "engine/platform/gl_context.hpp"

namespace kernelarium {

namespace {

class MappedRoute final : public Route {
public:
    explicit MappedRoute(Device& device)
        : device_(device),
          draws_across_bus_(!GlInfo::current().is_software && device.info().kind != DeviceKind::integrated_gpu) {}

    Link link_buffer(size_t bytes) override {
        const auto mapped = std::make_shared<MappedGlBuffer>(bytes);
        return {.backing = mapped,
                .buffer = draws_across_bus_ ? make_buffer(bytes) : std::move(mapped->buffer),
                .memory = cl::Buffer(device_.context(), CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes, mapped->bytes)};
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

    void deliver(std::span<Link* const> links) override {
        for (const Link* link : links) {
            if (draws_across_bus_ && link->written_count > 0) {
                const auto first = static_cast<GLintptr>(link->written_first);
                glCopyNamedBufferSubData(static_cast<MappedGlBuffer*>(link->backing.get())->buffer, link->buffer, first,
                                         first, static_cast<GLsizeiptr>(link->written_count));
            }
        }
    }

private:
    Device& device_;
    /// Then each draw would fetch from the host's memory again, so GL gets a copy in its own.
    bool draws_across_bus_;
};

} // namespace

std::unique_ptr<Route> open_mapped(Device& device) {
    return std::make_unique<MappedRoute>(device);
}

} // namespace kernelarium
