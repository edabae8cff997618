#pragma once

#include "engine/gpu/interop/checks.hpp"
#include "engine/gpu/interop/shared.hpp"
#include "engine/platform/gl_context.hpp"

namespace kernelarium {

/// Host time spent in one acquire or release, on the clock of now().
struct Handover {
    const char* name;
    double start;
    double end;
};

/// Whether the driver makes an OpenCL context from the GL context. Without that, there is no gl-sharing.
inline constexpr const char* gl_context_check = "a shared context";

/// The route in use, and every shared object on it. Needs a current GL context for as long as it lives.
class Interop {
public:
    /// Without a `wanted` route, takes the best that works. Throws if a wanted one does not.
    Interop(Device& device, std::optional<RouteKind> wanted, DriverChecks checks = {});

    Device& device() const { return device_; }
    RouteKind route() const { return kind_; }

    /// Why a route does not work here; nothing if it does. The first question about a route tries it.
    const std::optional<std::string>& obstacle(RouteKind kind);

    const DriverChecks& checks() const { return checks_; }

    /// Moves every shared object, with its contents, to another route. If that throws, nothing has changed.
    void switch_to(RouteKind kind);

    Order order() const { return order_; }
    void set_order(Order order);
    /// What holds GL back until a frame's kernels are done, in words.
    std::string_view describe_wait() const;

    /// A GL that waits for a lost device would wait for ever, and these throw instead. So after an overlapped frame,
    /// call one of them before anything else that waits for GL.
    void wait_for_kernels();
    void wait_for(const GlFence& fence);
    void finish_drawing();

    /// Those since the last acquire scope began.
    const std::vector<Handover>& handovers() const { return handovers_; }

private:
    friend class SharedMemory;
    friend class AcquireScope;

    Route& opened(RouteKind kind);
    enum class Contents { kept, overwritten };

    void acquire(const std::vector<SharedMemory*>& memories, Contents contents = Contents::kept);
    void wait_until_drawn(const std::vector<SharedMemory*>& memories, Contents contents);
    void release(const std::vector<SharedMemory*>& memories, Order order = Order::portable);
    void release_without_throwing(const std::vector<SharedMemory*>& memories) noexcept;
    std::vector<SharedMemory*> acquired() const;

    Device& device_;
    DriverChecks checks_;
    std::map<RouteKind, std::unique_ptr<Route>> routes_;
    RouteKind kind_ = RouteKind::copy;
    Route* route_ = nullptr;
    Order order_ = Order::portable;
    bool is_release_under_way_ = false;
    TextureLoader texture_loader_{!GlInfo::current().is_software};
    std::vector<SharedMemory*> memories_;
    std::vector<Handover> handovers_;
};

/// The only way for a kernel to reach a shared object. When the scope ends, GL has everything back.
///
///     const auto [vertices, indices] = scope.acquire(vertices_, indices_);
class AcquireScope {
public:
    /// With Order::portable, the queue has finished when the scope ends. Only a frame's scope takes another.
    explicit AcquireScope(Interop& interop, Order order = Order::portable);
    ~AcquireScope() noexcept(false);
    AcquireScope(const AcquireScope&) = delete;
    AcquireScope& operator=(const AcquireScope&) = delete;

    /// A Buffer for one shared object, or a tuple for several; each is good until the scope ends.
    /// A call has a fixed cost, so name everything at once. Naming an object again is free.
    template <typename... Shared>
    auto acquire(Shared&... shared) {
        interop_.acquire({&shared.memory()...});
        return views(shared...);
    }

    /// The same for objects whose old contents nothing will read again, so that GL can go on drawing those.
    template <typename... Shared>
    auto acquire_to_overwrite(Shared&... shared) {
        interop_.acquire({&shared.memory()...},
                         order_ == Order::overlapped ? Interop::Contents::overwritten : Interop::Contents::kept);
        return views(shared...);
    }

    /// Promises that kernels write nothing outside these elements in this scope, which spares a copying route the rest.
    /// Acquiring the object again keeps the promise, and several promises are joined.
    template <typename T>
    void wrote_only(SharedBuffer<T>& shared, size_t first, size_t count) {
        shared.memory().note_written(first * sizeof(T), count * sizeof(T));
    }

private:
    template <typename Shared>
    static Buffer<typename Shared::Element> view(Shared& shared) {
        return {shared.memory().storage_->tracked, shared.memory().bytes_ / sizeof(typename Shared::Element)};
    }

    template <typename... Shared>
    static auto views(Shared&... shared) {
        if constexpr (sizeof...(shared) == 1) {
            return view(shared...);
        } else {
            return std::tuple(view(shared)...);
        }
    }

    Interop& interop_;
    Order order_;
    int exceptions_at_start_ = std::uncaught_exceptions();
};

} // namespace kernelarium
