#pragma once

#include "engine/gpu/compute/device.hpp"
#include "engine/gpu/graphics/gl_objects.hpp"

#include <array>

namespace kernelarium {

/// The ways to get a kernel's output to GL, best first.
enum class RouteKind { gl_sharing, external_memory, mapped, copy };

inline constexpr std::array all_routes{RouteKind::gl_sharing, RouteKind::external_memory, RouteKind::mapped,
                                       RouteKind::copy};

std::string_view name_of(RouteKind route);

/// How the two APIs wait for each other. Both orders give the same pictures.
enum class Order {
    portable,   ///< The host waits for each in turn, which every driver accepts.
    overlapped, ///< Kernels write a second buffer while GL draws the first, and the host runs a frame ahead.
};

inline constexpr std::array all_orders{Order::portable, Order::overlapped};

constexpr std::string_view name_of(Order order) {
    return order == Order::portable ? "portable" : "overlapped";
}

/// One allocation as GL and OpenCL each see it. Members go in reverse order: OpenCL's view before GL's storage.
struct Link {
    std::shared_ptr<void> backing; ///< Whatever else the route needs to stay alive.
    GlBuffer buffer;               ///< For a texture, the pixel buffer that it is loaded from.
    cl::Buffer memory;
    cl::ImageGL image; ///< Set only by a route that shares the texture itself.

    glm::ivec2 image_size{0};
    size_t written_first = 0; ///< The bytes that kernels have written since the acquire.
    size_t written_count = 0;
};

/// A route's constructor throws, with the reason, if the route cannot work on this machine.
class Route {
public:
    virtual ~Route() = default;

    virtual Link link_buffer(size_t bytes) = 0;
    /// Only for a route that can share a texture.
    virtual Link link_texture(GLuint /*texture*/, size_t bytes) { return link_buffer(bytes); }

    /// GL has finished with these. Commands queued after this call may use them.
    virtual void acquire(std::span<Link* const> /*links*/) {}
    virtual void release(std::span<Link* const> links) = 0;
    /// Holds GL's next commands back until the release has run, while the host goes on. Throws if the driver cannot.
    virtual void make_gl_wait(std::span<Link* const> /*links*/) { throw Error("this route has only the host's wait"); }
    /// Comes after that, or after the queue has finished. GL then sees what was written.
    virtual void deliver(std::span<Link* const> /*links*/) {}

    /// If not, it shares a pixel buffer, from which the texture is loaded after a release.
    bool shares_textures = false;
    bool can_make_gl_wait = false;
};

std::unique_ptr<Route> open_gl_sharing(Device& device);
std::unique_ptr<Route> open_external_memory(Device& device);
std::unique_ptr<Route> open_mapped(Device& device);
std::unique_ptr<Route> open_copy(Device& device);

std::unique_ptr<Route> open_route(RouteKind kind, Device& device);

/// These send real data, and throw unless it arrives: a driver's list of extensions can be wrong either way.
void send_test_buffer(Route& route, Device& device);
void send_test_textures(Route& route, Device& device);
/// Behind other work, and with no wait on the host.
void send_test_buffer_late(Route& route, Device& device);

} // namespace kernelarium
