#include "engine/gpu/interop/shared.hpp"

#include "engine/core/error.hpp"
#include "engine/gpu/interop/interop.hpp"

namespace kernelarium {

SharedMemory::SharedMemory(Interop& interop, size_t bytes, std::optional<TextureShape> texture)
    : interop_(interop), bytes_(bytes), shape_(texture), storage_(allocate(*interop.route_)) {
    interop_.memories_.push_back(this);
}

SharedMemory::~SharedMemory() {
    if (acquired_) { // OpenCL must let go before GL's storage does.
        storage_->link.written_count = 0;
        interop_.release_without_throwing({this});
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
    if (!shape_ || storage_->link.buffer == 0 || storage_->link.written_count == 0) {
        return;
    }
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, storage_->link.buffer);
    glTextureSubImage2D(storage_->texture, 0, 0, 0, shape_->size.x, shape_->size.y, GL_RGBA, shape_->type(), nullptr);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

} // namespace kernelarium
