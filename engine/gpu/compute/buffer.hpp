#pragma once

#include <CL/opencl.hpp>

#include <memory>

namespace kernelarium {

/// An array in device memory. Copies refer to the same array. An empty one reaches a kernel as a null pointer.
template <typename T>
class Buffer {
public:
    Buffer() = default;
    Buffer(std::shared_ptr<const cl::Buffer> memory, size_t size) : memory_(std::move(memory)), size_(size) {}

    size_t size() const { return size_; }
    size_t bytes() const { return size_ * sizeof(T); }
    bool empty() const { return size_ == 0; }

    const cl::Buffer& memory() const { return *memory_; }
    cl_mem handle() const { return memory_ ? memory_->get() : nullptr; }

    /// The same memory as an array of another type.
    template <typename Other>
    Buffer<Other> as() const {
        return {memory_, bytes() / sizeof(Other)};
    }

private:
    std::shared_ptr<const cl::Buffer> memory_;
    size_t size_ = 0;
};

} // namespace kernelarium
