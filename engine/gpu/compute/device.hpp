#pragma once

#include "engine/core/error.hpp"
#include "engine/gpu/compute/buffer.hpp"
#include "engine/gpu/compute/device_list.hpp"
#include "engine/gpu/compute/program_cache.hpp"
#include "engine/gpu/compute/program_source.hpp"

#include <atomic>
#include <functional>
#include <span>

namespace kernelarium {

/// One command given to the device, kept so that its time can be read once it has run.
struct Launch {
    std::string name;
    cl::Event event;
    double enqueued_at;
    size_t items;
    size_t bytes;
    std::optional<double> seconds; ///< By the host's clock, on a device that has no timer.
};

/// An OpenCL device with its context and its one in-order queue.
class Device {
public:
    /// `gl_properties` are the context properties that name a GL context to share with.
    explicit Device(DeviceInfo info, std::shared_ptr<ProgramSource> source = std::make_shared<ProgramSource>(),
                    const std::vector<cl_context_properties>& gl_properties = {});
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    const DeviceInfo& info() const { return info_; }
    bool is_gpu() const { return info_.is_gpu; }
    /// A work-group size: the one wanted, which is a power of two, or the largest that the device has.
    uint32_t group_of(uint32_t wanted) const { return std::min<size_t>(wanted, info_.largest_group); }
    bool shares_with_gl() const { return shares_with_gl_; }
    const cl::Context& context() const { return context_; }
    const cl::CommandQueue& queue() const { return queue_; }
    ProgramCache& programs() { return programs_; }
    ProgramSource& source() const { return *source_; }

    /// Uninitialised memory. Throws OutOfDeviceMemory if it does not fit.
    template <typename T>
    Buffer<T> allocate(size_t size) {
        return {allocate_bytes(size, sizeof(T)), size};
    }

    /// Replaces `buffer`, dropping its contents, if it holds fewer than `size` elements.
    template <typename T>
    void reserve(Buffer<T>& buffer, size_t size) {
        if (buffer.size() < size) {
            buffer = allocate<T>(size);
        }
    }

    template <typename T>
    Buffer<T> upload(const std::vector<T>& values) {
        Buffer<T> buffer = allocate<T>(values.size());
        write(buffer, values);
        return buffer;
    }

    /// Reads and writes wait until they are done; fills and copies only join the queue.
    template <typename T>
    void write(const Buffer<T>& buffer, std::type_identity_t<std::span<const T>> values, size_t first = 0) {
        if (!values.empty()) {
            queue_.enqueueWriteBuffer(buffer.memory(), CL_TRUE, first * sizeof(T), values.size_bytes(), values.data());
        }
    }

    template <typename T>
    void read_into(std::type_identity_t<std::span<T>> values, const Buffer<T>& buffer, size_t first = 0) {
        if (!values.empty()) {
            queue_.enqueueReadBuffer(buffer.memory(), CL_TRUE, first * sizeof(T), values.size_bytes(), values.data());
        }
    }

    template <typename T>
    std::vector<T> read(const Buffer<T>& buffer, size_t first, size_t count) {
        std::vector<T> values(count);
        read_into(values, buffer, first);
        return values;
    }

    template <typename T>
    std::vector<T> read(const Buffer<T>& buffer) {
        return read(buffer, 0, buffer.size());
    }

    /// sizeof(T) must be a power of two.
    template <typename T>
    void fill(const Buffer<T>& buffer, const std::type_identity_t<T>& value, size_t first, size_t count) {
        if (count > 0) {
            launch("fill", count, count * sizeof(T), [&](cl::Event* event) {
                queue_.enqueueFillBuffer(buffer.memory(), value, first * sizeof(T), count * sizeof(T), nullptr, event);
            });
        }
    }

    template <typename T>
    void fill(const Buffer<T>& buffer, const std::type_identity_t<T>& value) {
        fill(buffer, value, 0, buffer.size());
    }

    template <typename T>
    void copy(const Buffer<T>& from, const Buffer<T>& to, size_t count, size_t from_first = 0, size_t to_first = 0) {
        if (count > 0) {
            launch("copy", count, 2 * count * sizeof(T), [&](cl::Event* event) {
                queue_.enqueueCopyBuffer(from.memory(), to.memory(), from_first * sizeof(T), to_first * sizeof(T),
                                         count * sizeof(T), nullptr, event);
            });
        }
    }

    void finish() { queue_.finish(); }

    /// A driver may wait for ever when it is next given a lost device's objects, even to destroy them. So whoever
    /// catches a failure passes it here before anything unwinds, and if the device is lost, `on_loss` ends the process.
    void notice_loss(const std::exception& failure);
    std::function<void(const std::exception&)> on_loss;

    size_t bytes_in_use() const { return *bytes_in_use_; }
    size_t bytes_free() const { return usable_bytes_ - std::min(usable_bytes_, bytes_in_use()); }
    /// Throws OutOfDeviceMemory unless one more allocation of `size` elements fits.
    void require_room(size_t size, size_t element_bytes) const;
    /// Counts `memory` in bytes_in_use() for as long as the result lives.
    std::shared_ptr<const cl::Buffer> track(const cl::Buffer& memory, size_t bytes);

    /// Launches are logged between these two calls.
    void start_launch_log();
    std::vector<Launch> take_launch_log();
    /// Calls `enqueue` with the place for its command's event, which is null unless the log is open.
    void launch(const std::string& name, size_t items, size_t bytes, const std::function<void(cl::Event*)>& enqueue);

private:
    std::shared_ptr<const cl::Buffer> allocate_bytes(size_t size, size_t element_bytes);

    DeviceInfo info_;
    bool shares_with_gl_;
    cl::Context context_;
    cl::CommandQueue queue_;
    cl::Buffer probe_{context_, CL_MEM_READ_WRITE, sizeof(int)};
    size_t usable_bytes_;
    ProgramCache programs_;
    std::shared_ptr<ProgramSource> source_;
    std::shared_ptr<std::atomic<size_t>> bytes_in_use_ = std::make_shared<std::atomic<size_t>>(0);
    bool logging_ = false;
    std::vector<Launch> launch_log_;
};

} // namespace kernelarium
