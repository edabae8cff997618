#include "engine/gpu/interop/route.hpp"

#include "engine/core/error.hpp"
#include "engine/gpu/interop/shared.hpp"

#include <numeric>

namespace kernelarium {

namespace {

constexpr size_t test_bytes = 4096;

struct RouteEntry {
    std::string_view name;
    std::unique_ptr<Route> (*open)(Device&);
};

constexpr std::array<RouteEntry, all_routes.size()> routes{{
    {"gl-sharing", open_gl_sharing},
    {"external-memory", open_external_memory},
    {"mapped", open_mapped},
    {"copy", open_copy},
}};

/// Long enough on any GPU for a GL that does not wait to get ahead.
void keep_busy(Device& device) {
    const auto scratch = device.allocate<uint32_t>(4 << 20);
    for (int turn = 0; turn < 64; ++turn) {
        device.fill(scratch, turn);
    }
}

/// `read_back` asks GL for the link's contents.
void send_test_data(Route& route, Device& device, Link& link, Order order,
                    const std::function<void(void*)>& read_back) {
    std::vector<uint32_t> sent(test_bytes / sizeof(uint32_t));
    std::iota(sent.begin(), sent.end(), 0x3c003800); // Ordinary numbers as half floats too.
    const Buffer<uint32_t> source = device.upload(sent);

    link.written_count = test_bytes;
    const std::array links{&link};
    glFinish();
    route.acquire(links);
    if (order == Order::overlapped) {
        keep_busy(device);
    }
    device.queue().enqueueCopyBuffer(source.memory(), link.memory, 0, 0, test_bytes);
    route.release(links);
    order == Order::overlapped ? route.make_gl_wait(links) : device.finish();
    route.deliver(links);

    std::vector<uint32_t> received(sent.size());
    read_back(received.data());
    device.finish();
    if (received != sent) {
        throw Error("data written by OpenCL did not reach OpenGL. Update the driver");
    }
}

} // namespace

std::string_view name_of(RouteKind route) {
    return routes[static_cast<size_t>(route)].name;
}

std::unique_ptr<Route> open_route(RouteKind kind, Device& device) {
    return routes[static_cast<size_t>(kind)].open(device);
}

void send_test_buffer(Route& route, Device& device) {
    Link link = route.link_buffer(test_bytes);
    send_test_data(route, device, link, Order::portable,
                   [&](void* to) { glGetNamedBufferSubData(link.buffer, 0, test_bytes, to); });
}

void send_test_buffer_late(Route& route, Device& device) {
    Link link = route.link_buffer(test_bytes);
    const GlBuffer copy = make_buffer(test_bytes);
    route.make_gl_wait({}); // A driver that cannot says so before any work is queued.
    send_test_data(route, device, link, Order::overlapped, [&](void* to) {
        glCopyNamedBufferSubData(link.buffer, copy, 0, 0, test_bytes); // On the GPU, as a draw would read it.
        glGetNamedBufferSubData(copy, 0, test_bytes, to);
    });
}

void send_test_textures(Route& route, Device& device) {
    for (const TextureShape& shape : {TextureShape{{32, 32}, GL_RGBA8}, TextureShape{{32, 16}, GL_RGBA16F}}) {
        const GlTexture texture = make_texture(shape.size, shape.format);
        Link link = route.link_texture(texture, test_bytes);
        link.image_size = shape.size;
        send_test_data(route, device, link, Order::portable,
                       [&](void* to) { glGetTextureImage(texture, 0, GL_RGBA, shape.type(), test_bytes, to); });
    }
}

} // namespace kernelarium
