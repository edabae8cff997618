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

/// `read_back` asks GL for the link's contents.
void send_test_data(Route& route, Device& device, Link& link, const std::function<void(void*)>& read_back) {
    std::vector<uint32_t> sent(test_bytes / sizeof(uint32_t));
    std::iota(sent.begin(), sent.end(), 0x3c003800); // Ordinary numbers as half floats too.
    const Buffer<uint32_t> source = device.upload(sent);

    link.written_count = test_bytes;
    const std::array links{&link};
    glFinish();
    route.acquire(links);
    device.queue().enqueueCopyBuffer(source.memory(), link.memory, 0, 0, test_bytes);
    route.release(links);
    device.finish();

    std::vector<uint32_t> received(sent.size());
    read_back(received.data());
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
    send_test_data(route, device, link, [&](void* to) { glGetNamedBufferSubData(link.buffer, 0, test_bytes, to); });
}

void send_test_textures(Route& route, Device& device) {
    for (const TextureShape& shape : {TextureShape{{32, 32}, GL_RGBA8}, TextureShape{{32, 16}, GL_RGBA16F}}) {
        const GlTexture texture = make_texture(shape.size, shape.format);
        Link link = route.link_texture(texture, test_bytes);
        link.image_size = shape.size;
        send_test_data(route, device, link,
                       [&](void* to) { glGetTextureImage(texture, 0, GL_RGBA, shape.type(), test_bytes, to); });
    }
}

} // namespace kernelarium
