#include "engine/interop/interop.hpp"

#include "engine/compute/failure.hpp"
#include "engine/core/clock.hpp"
#include "engine/core/error.hpp"

#include <algorithm>

namespace kernelarium {

Interop::Interop(Device& device, std::optional<RouteKind> wanted) : device_(device) {
    const auto works = [this](RouteKind kind) { return !obstacle(kind); };
    // The search stops short of the last route, so that switch_to() gives the reason if even that fails.
    switch_to(wanted ? *wanted : *std::find_if(all_routes.begin(), all_routes.end() - 1, works));
}

const std::optional<std::string>& Interop::obstacle(RouteKind kind) {
    const auto [entry, is_new] = attempts_.try_emplace(kind);
    if (is_new) {
        try {
            entry->second.route = open_route(kind, device_);
        } catch (const std::exception& failure) {
            entry->second.obstacle = describe_failure(failure);
        }
    }
    return entry->second.obstacle;
}

void Interop::switch_to(RouteKind kind) {
    if (const auto& reason = obstacle(kind)) {
        throw Error("the {} route is unavailable: {}", name_of(kind), *reason);
    }
    Route* const route = attempts_.at(kind).route.get();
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
    for (const SharedMemory* memory : memories) {
        Link& link = memory->storage_->link;
        link.written_first = 0;
        link.written_count = memory->bytes_;
        if (!memory->acquired_) {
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
