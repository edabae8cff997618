// The route that always works: each side has its own buffer, and what was written is read back and uploaded.

#include "engine/gpu/interop/route.hpp"

namespace kernelarium {

namespace {

class CopyRoute final : public Route {
public:
    explicit CopyRoute(Device& device) : device_(device) {}

    Link link_buffer(size_t bytes) override {
        return {.buffer = make_buffer(bytes, nullptr, GL_DYNAMIC_STORAGE_BIT),
                .memory = cl::Buffer(device_.context(), CL_MEM_READ_WRITE, bytes)};
    }

    void release(std::span<Link* const> links) override {
        for (const Link* link : links) {
            if (link->written_count == 0) {
                continue;
            }
            staging_.resize(std::max(staging_.size(), link->written_count));
            device_.queue().enqueueReadBuffer(link->memory, CL_TRUE, link->written_first, link->written_count,
                                              staging_.data());
            glNamedBufferSubData(link->buffer, static_cast<GLintptr>(link->written_first),
                                 static_cast<GLsizeiptr>(link->written_count), staging_.data());
        }
    }

private:
    Device& device_;
    std::vector<std::byte> staging_;
};

} // namespace

std::unique_ptr<Route> open_copy(Device& device) {
    return std::make_unique<CopyRoute>(device);
}

} // namespace kernelarium
