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
    }
    acquire(memories_);
    for (size_t i = 0; i < memories_.size(); ++i) {
        device_.copy(contents[i], {memories_[i]->storage_->tracked, contents[i].size()}, contents[i].size());
    }
    release(memories_);
}

// The order that every driver accepts: glFinish, acquire, kernels, release, wait.
void Interop::acquire(const std::vector<SharedMemory*>& memories) {
    std::vector<Link*> links;
    for (SharedMemory* memory : memories) {
        if (!memory->acquired_) {
            Link& link = memory->storage_->link;
            link.written_first = 0;
            link.written_count = memory->bytes_;
            memory->is_written_part_known_ = false;
            links.push_back(&link);
        }
    }
    if (links.empty()) {
        return;
    }
    glFinish(); // This wait belongs to the last frame's drawing, not to the handover.
    const double start = now();
    route_->acquire(links);
    handovers_.push_back({"acquire", start, now()});
    for (SharedMemory* memory : memories) {
        memory->acquired_ = true;
    }
}

void Interop::release(const std::vector<SharedMemory*>& memories) {
    std::vector<Link*> links;
    for (SharedMemory* memory : memories) {
        links.push_back(&memory->storage_->link);
        memory->acquired_ = false;
    }
    // Queued behind the kernels: waiting for them first costs NVIDIA's driver two more switches between the APIs.
    const double start = now();
    try {
        if (!links.empty()) {
            route_->release(links);
        }
        device_.finish();
    } catch (const std::exception& failure) {
        device_.notice_loss(failure); // GL would wait for objects that can never be released.
        throw;
    }
    for (const SharedMemory* memory : memories) {
        memory->load_texture();
    }
    if (!links.empty()) {
        handovers_.push_back({"release", start, now()});
    }
}

void Interop::release_without_throwing(const std::vector<SharedMemory*>& memories) noexcept {
    try {
        release(memories);
    } catch (const std::exception&) {
        return; // Another failure is already on its way, or a destructor is running.
    }
}

std::vector<SharedMemory*> Interop::acquired() const {
    std::vector<SharedMemory*> held;
    std::ranges::copy_if(memories_, std::back_inserter(held), &SharedMemory::acquired_);
    return held;
}

AcquireScope::AcquireScope(Interop& interop) : interop_(interop) {
    interop_.handovers_.clear();
}

AcquireScope::~AcquireScope() noexcept(false) {
    if (std::uncaught_exceptions() > exceptions_at_start_) {
        interop_.release_without_throwing(interop_.acquired());
    } else {
        interop_.release(interop_.acquired());
    }
}

} // namespace kernelarium
