#include "engine/gpu/interop/interop.hpp"

#include "engine/core/clock.hpp"
#include "engine/core/error.hpp"
#include "engine/gpu/compute/failure.hpp"

#include <algorithm>

namespace kernelarium {

Interop::Interop(Device& device, std::optional<RouteKind> wanted, DriverChecks checks)
    : device_(device), checks_(std::move(checks)) {
    // The search stops short of the last route, so that switch_to() gives the reason if even that fails.
    for (const RouteKind kind : std::span(all_routes).first(wanted ? 0 : all_routes.size() - 1)) {
        if (!obstacle(kind)) {
            try {
                switch_to(kind);
                return;
            } catch (const std::exception& failure) { // It worked when it was checked, and no longer does.
                checks_.answers[std::string(name_of(kind))] = describe_failure(failure);
            }
        }
    }
    switch_to(wanted.value_or(all_routes.back()));
}

Route& Interop::opened(RouteKind kind) {
    std::unique_ptr<Route>& route = routes_[kind];
    if (!route) {
        route = open_route(kind, device_);
    }
    return *route;
}

const std::optional<std::string>& Interop::obstacle(RouteKind kind) {
    if (kind == RouteKind::gl_sharing && checks_.known_obstacle(gl_context_check)) {
        return checks_.answers.at(gl_context_check);
    }
    return checks_.obstacle(std::string(name_of(kind)), [&] { send_test_buffer(opened(kind), device_); });
}

void Interop::switch_to(RouteKind kind) {
    if (const auto& reason = obstacle(kind)) {
        throw Error("the {} route is unavailable: {}", name_of(kind), *reason);
    }
    Route* const route = &opened(kind);
    route->shares_textures = kind == RouteKind::gl_sharing &&
                             !checks_.obstacle("gl-sharing of textures", [&] { send_test_textures(*route, device_); });
    route->can_make_gl_wait = !checks_.obstacle(fmt::format("{} without the host's wait", name_of(kind)),
                                                [&] { send_test_buffer_late(*route, device_); });
    std::vector<std::unique_ptr<SharedMemory::Storage>> replacements;
    std::vector<Buffer<std::byte>> contents;
    for (const SharedMemory* memory : memories_) {
        replacements.push_back(memory->allocate(*route));
        contents.push_back(device_.allocate<std::byte>(memory->bytes_));
    }

    acquire(memories_);
    for (size_t i = 0; i < memories_.size(); ++i) {
        device_.copy({memories_[i]->storage_->tracked, contents[i].size()}, contents[i], contents[i].size());
        memories_[i]->storage_->link.written_count = 0;
    }
    release(memories_);

    kind_ = kind;
    route_ = route;
    for (size_t i = 0; i < memories_.size(); ++i) {
        memories_[i]->storage_ = std::move(replacements[i]);
        memories_[i]->spare_.reset();
    }
    acquire(memories_);
    for (size_t i = 0; i < memories_.size(); ++i) {
        device_.copy(contents[i], {memories_[i]->storage_->tracked, contents[i].size()}, contents[i].size());
    }
    release(memories_);
}

void Interop::set_order(Order order) {
    wait_for_kernels();
    order_ = order;
    for (SharedMemory* memory : memories_) {
        memory->spare_.reset();
    }
}

std::string_view Interop::describe_wait() const {
    if (order_ == Order::portable || !route_->can_make_gl_wait) {
        return "the host";
    }
    return kind_ == RouteKind::gl_sharing ? "cl_khr_gl_event" : "a semaphore";
}

void Interop::wait_for_kernels() {
    if (std::exchange(is_release_under_way_, false)) {
        device_.finish();
    }
}

void Interop::wait_for(const GlFence& fence) {
    constexpr double seconds_between_checks = 0.1;
    while (!fence.wait(seconds_between_checks)) {
        wait_for_kernels();
    }
}

void Interop::finish_drawing() {
    is_release_under_way_ ? wait_for(GlFence::place()) : glFinish();
}

// These waits belong to earlier frames' drawing, not to the handover.
void Interop::wait_until_drawn(const std::vector<SharedMemory*>& memories, Contents contents) {
    if (contents == Contents::kept) {
        return finish_drawing();
    }
    const GlFence so_far = GlFence::place();
    for (SharedMemory* memory : memories) {
        memory->storage_->drawn = so_far;
        memory->swap_in_spare();
        wait_for(memory->storage_->drawn);
    }
}

void Interop::acquire(const std::vector<SharedMemory*>& memories, Contents contents) {
    std::vector<SharedMemory*> wanted;
    std::ranges::remove_copy_if(memories, std::back_inserter(wanted), &SharedMemory::acquired_);
    if (wanted.empty()) {
        return;
    }
    wait_until_drawn(wanted, contents);
    std::vector<Link*> links;
    for (SharedMemory* memory : wanted) {
        Link& link = memory->storage_->link;
        link.written_first = 0;
        link.written_count = memory->bytes_;
        memory->is_written_part_known_ = false;
        links.push_back(&link);
    }
    const double start = now();
    route_->acquire(links);
    handovers_.push_back({"acquire", start, now()});
    for (SharedMemory* memory : wanted) {
        memory->acquired_ = true;
    }
}

void Interop::release(const std::vector<SharedMemory*>& memories, Order order) {
    std::vector<Link*> links;
    for (SharedMemory* memory : memories) {
        links.push_back(&memory->storage_->link);
        memory->acquired_ = memory->is_swapped_ = false;
        memory->has_been_released_ = true;
    }
    // Queued behind the kernels: waiting for them first costs NVIDIA's driver two more switches between the APIs.
    const double start = now();
    try {
        if (!links.empty()) {
            route_->release(links);
        }
        is_release_under_way_ = order == Order::overlapped && route_->can_make_gl_wait;
        if (!is_release_under_way_) {
            device_.finish();
        } else if (links.empty()) {
            device_.queue().flush();
        } else {
            route_->make_gl_wait(links);
        }
    } catch (const std::exception& failure) {
        device_.notice_loss(failure); // GL would wait for objects that can never be released.
        throw;
    }
    if (links.empty()) {
        return;
    }
    route_->deliver(links);
    for (const SharedMemory* memory : memories) {
        memory->load_texture();
    }
    handovers_.push_back({"release", start, now()});
}

void Interop::release_without_throwing(const std::vector<SharedMemory*>& memories) noexcept {
    try {
        std::vector<SharedMemory*> swapped;
        std::ranges::copy_if(memories, std::back_inserter(swapped), &SharedMemory::is_swapped_);
        release(memories);
        for (SharedMemory* memory : swapped) { // The new contents may be half written, so GL keeps the old.
            std::swap(memory->storage_, memory->spare_);
            memory->spare_->drawn = GlFence::place();
        }
    } catch (const std::exception&) {
        return; // Another failure is already on its way, or a destructor is running.
    }
}

std::vector<SharedMemory*> Interop::acquired() const {
    std::vector<SharedMemory*> held;
    std::ranges::copy_if(memories_, std::back_inserter(held), &SharedMemory::acquired_);
    return held;
}

AcquireScope::AcquireScope(Interop& interop, Order order) : interop_(interop), order_(order) {
    interop_.handovers_.clear();
}

AcquireScope::~AcquireScope() noexcept(false) {
    if (std::uncaught_exceptions() > exceptions_at_start_) {
        interop_.release_without_throwing(interop_.acquired());
    } else {
        interop_.release(interop_.acquired(), order_);
    }
}

} // namespace kernelarium
