#pragma once

#include "engine/gpu/graphics/texture_loader.hpp"
#include "engine/gpu/interop/route.hpp"

namespace kernelarium {

class Interop;

/// Memory that kernels write and GL reads. It keeps its contents between frames, and when the route changes.
class SharedMemory {
public:
    SharedMemory(Interop& interop, size_t bytes, std::optional<TextureShape> texture);
    ~SharedMemory();
    SharedMemory(const SharedMemory&) = delete;
    SharedMemory& operator=(const SharedMemory&) = delete;

    /// The GL buffer or texture. Throws if OpenCL holds it.
    GLuint gl_name() const;

private:
    friend class Interop;
    friend class AcquireScope;

    /// Everything that belongs to one route.
    struct Storage {
        GlTexture texture;
        Link link;
        std::shared_ptr<const cl::Buffer> tracked;
        GlFence drawn; ///< After GL's last use of it, as of the last swap.
    };

    std::unique_ptr<Storage> allocate(Route& route) const;
    /// Gives the kernels the spare storage, if there is one or it is worth the memory.
    void swap_in_spare();
    void load_texture() const;
    void note_written(size_t first, size_t count);

    Interop& interop_;
    size_t bytes_;
    std::optional<TextureShape> shape_;
    std::unique_ptr<Storage> storage_;
    std::unique_ptr<Storage> spare_;
    bool acquired_ = false;
    bool is_swapped_ = false; ///< Since the acquire.
    bool has_been_released_ = false;
    bool is_written_part_known_ = false;
};

/// A vertex, index or storage buffer. To resize it, assign a new one; that is safe inside an acquire scope too.
template <typename T>
class SharedBuffer {
public:
    using Element = T;

    SharedBuffer() = default;
    SharedBuffer(Interop& interop, size_t size)
        : memory_(std::make_unique<SharedMemory>(interop, std::max<size_t>(size, 1) * sizeof(T), std::nullopt)),
          size_(size) {}

    size_t size() const { return size_; }
    /// This changes with the route, so ask in every draw.
    GLuint gl() const { return memory_->gl_name(); }
    SharedMemory& memory() const { return *memory_; }

private:
    std::unique_ptr<SharedMemory> memory_;
    size_t size_ = 0;
};

/// A texture that kernels see as an array of pixels, bottom row first.
template <typename Pixel, GLenum Format>
class SharedTextureOf {
public:
    using Element = Pixel;

    /// Makes a new texture only if the size differs.
    void resize(Interop& interop, glm::ivec2 size) {
        if (size != size_) {
            const TextureShape shape{size, Format};
            memory_ = std::make_unique<SharedMemory>(interop, shape.bytes(), shape);
            size_ = size;
        }
    }

    glm::ivec2 size() const { return size_; }
    void bind(GLuint unit) const { glBindTextureUnit(unit, memory_->gl_name()); }
    SharedMemory& memory() const { return *memory_; }

private:
    std::unique_ptr<SharedMemory> memory_;
    glm::ivec2 size_{0};
};

/// Kernels write it with pack_color() from common/color.cl.
using SharedTexture = SharedTextureOf<uint32_t, GL_RGBA8>;
/// Kernels write it with vstore_half4().
using SharedLightTexture = SharedTextureOf<std::array<cl_half, 4>, GL_RGBA16F>;

} // namespace kernelarium
