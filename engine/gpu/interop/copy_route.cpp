// The route that always works: each side has its own buffer, and what was written goes through the host's memory.

#include "engine/gpu/interop/route.hpp"

namespace kernelarium {

namespace {

constexpr size_t piece_bytes = 8 << 20;
constexpr size_t pieces = 4; // GL takes one while OpenCL brings the next.

class CopyRoute final : public Route {
public:
    explicit CopyRoute(Device& device) : device_(device) {}

    Link link_buffer(size_t bytes) override {
        return {.buffer = make_buffer(bytes), .memory = cl::Buffer(device_.context(), CL_MEM_READ_WRITE, bytes)};
    }

    void release(std::span<Link* const> links) override {
        for (const Link* link : links) {
            for (size_t done = 0; done < link->written_count; done += piece_bytes) {
                carry(*link, link->written_first + done, std::min(piece_bytes, link->written_count - done));
            }
        }
    }

private:
    void carry(const Link& link, size_t first, size_t count) {
        next_ = (next_ + 1) % pieces;
        while (!taken_[next_].wait(1)) {
        }
        const size_t place = next_ * piece_bytes;
        device_.queue().enqueueReadBuffer(link.memory, CL_TRUE, first, count, staging_.bytes + place);
        glCopyNamedBufferSubData(staging_.buffer, link.buffer, static_cast<GLintptr>(place),
                                 static_cast<GLintptr>(first), static_cast<GLsizeiptr>(count));
        taken_[next_] = GlFence::place();
        glFlush();
    }

    Device& device_;
    MappedGlBuffer staging_{pieces * piece_bytes};
    std::array<GlFence, pieces> taken_;
    size_t next_ = 0;
};

} // namespace

std::unique_ptr<Route> open_copy(Device& device) {
    return std::make_unique<CopyRoute>(device);
}

} // namespace kernelarium
