#include "engine/interop/route.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <numeric>

namespace kernelarium {

namespace {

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

void try_with_real_data(Route& route, Device& device) {
    std::vector<uint32_t> sent(1024);
    std::iota(sent.begin(), sent.end(), 0x5eed0000);
    const Buffer<uint32_t> source = device.upload(sent);

    Link link = route.link_buffer(source.bytes());
    link.written_count = source.bytes();
    const std::array links{&link};
    glFinish();
    route.acquire(links);
    device.queue().enqueueCopyBuffer(source.memory(), link.memory, 0, 0, source.bytes());
    route.release(links);
    device.finish();

    std::vector<uint32_t> received(sent.size());
    glGetNamedBufferSubData(link.buffer, 0, static_cast<GLsizeiptr>(source.bytes()), received.data());
    if (received != sent) {
        throw Error("data written by OpenCL did not reach OpenGL. Update the driver");
    }
}

} // namespace

std::string_view name_of(RouteKind route) {
    return routes[static_cast<size_t>(route)].name;
}

std::optional<RouteKind> parse_route(std::string_view name) {
    std::vector<std::string> names{"auto"};
    for (const RouteKind route : all_routes) {
        if (lowercase(name) == name_of(route)) {
            return route;
        }
        names.emplace_back(name_of(route));
    }
    if (lowercase(name) != "auto") {
        throw InputError("--interop must be {}, not '{}'", list_alternatives(names), name);
    }
    return std::nullopt;
}

std::unique_ptr<Route> open_route(RouteKind kind, Device& device) {
    auto route = routes[static_cast<size_t>(kind)].open(device);
    try_with_real_data(*route, device);
    return route;
}

} // namespace kernelarium
