#include "engine/gpu/interop/shared.hpp"

#include "engine/core/error.hpp"
#include "engine/gpu/interop/interop.hpp"

namespace kernelarium {

SharedMemory::SharedMemory(Interop& interop, size_t bytes, std::optional<TextureShape> texture)
    : interop_(interop), bytes_(bytes), shape_(texture), storage_(allocate(*interop.route_)) {
    interop_.memories_.push_back(this);
}

SharedMemory::~SharedMemory() {
    if (acquired_ || interop_.is_release_under_way_) { // OpenCL must let go before GL's storage does.
        storage_->link.written_count = 0;
        interop_.release_without_throwing(acquired_ ? std::vector{this} : std::vector<SharedMemory*>());
    }
    std::erase(interop_.memories_, this);
}

GLuint SharedMemory::gl_name() const {
    if (acquired_) {
        throw Error("OpenGL was about to use a shared object that OpenCL has acquired");
    }
    return shape_ ? static_cast<GLuint>(storage_->texture) : storage_->link.buffer;
}

std::unique_ptr<SharedMemory::Storage> SharedMemory::allocate(Route& route) const {
    interop_.device_.require_room(bytes_, 1);
    auto storage = std::make_unique<Storage>();
    if (shape_) {
        storage->texture = make_texture(shape_->size, shape_->format);
        storage->link =
            route.shares_textures ? route.link_texture(storage->texture, bytes_) : route.link_buffer(bytes_);
        storage->link.image_size = shape_->size;
    } else {
        storage->link = route.link_buffer(bytes_);
    }
    storage->tracked = interop_.device_.track(storage->link.memory, bytes_);
    return storage;
}

void SharedMemory::swap_in_spare() {
    constexpr size_t most_bytes = 256 << 20; // Writing more takes far longer than the wait that a spare saves.
    if (!spare_ && has_been_released_ && bytes_ <= std::min(most_bytes, interop_.device_.bytes_free() / 8)) {
        spare_ = allocate(*interop_.route_);
    }
    if (spare_) {
        std::swap(storage_, spare_);
        is_swapped_ = true;
    }
}

void SharedMemory::note_written(size_t first, size_t count) {
    Link& link = storage_->link;
    if (!std::exchange(is_written_part_known_, true) || link.written_count == 0) {
        link.written_first = first;
        link.written_count = count;
    } else if (count > 0) {
        const size_t end = std::max(link.written_first + link.written_count, first + count);
        link.written_first = std::min(link.written_first, first);
        link.written_count = end - link.written_first;
    }
}

void SharedMemory::load_texture() const {
    if (shape_ && storage_->link.buffer != 0 && storage_->link.written_count > 0) {
        interop_.texture_loader_.load(storage_->texture, *shape_, storage_->link.buffer);
    }
}

} // namespace kernelarium
