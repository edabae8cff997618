#include "engine/gpu/compute/device.hpp"

#include "engine/core/clock.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/process.hpp"

namespace kernelarium {

namespace {

cl::Context create_context(const DeviceInfo& device, std::vector<cl_context_properties> properties) {
    properties.insert(properties.end(),
                      {CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(device.platform), 0});
    return {device.handle, properties.data()};
}

// The driver and GL need some too. A CPU or an integrated GPU may report nearly all of the computer's memory, which
// is also every other program's.
size_t usable_bytes(const DeviceInfo& device) {
    if (device.kind == DeviceKind::discrete_gpu) {
        return device.memory_bytes / 10 * 9;
    }
    return std::min(device.memory_bytes / 10 * 9, host_memory_bytes() / 2);
}

} // namespace

Device::Device(DeviceInfo info, std::shared_ptr<ProgramSource> source,
               const std::vector<cl_context_properties>& gl_properties)
    : info_(std::move(info)), shares_with_gl_(!gl_properties.empty()), context_(create_context(info_, gl_properties)),
      queue_(context_, info_.handle, CL_QUEUE_PROFILING_ENABLE), usable_bytes_(usable_bytes(info_)),
      programs_(info_, context_, cache_folder()), source_(std::move(source)) {}

// A lost device fails whatever it is asked.
void Device::notice_loss(const std::exception& failure) {
    const int anything = 0;
    if (on_loss && clEnqueueWriteBuffer(queue_(), probe_(), CL_TRUE, 0, sizeof(anything), &anything, 0, nullptr,
                                        nullptr) != CL_SUCCESS) {
        on_loss(failure);
    }
}

// Drivers allocate on first use, so waiting for their refusal would put it in the middle of a frame.
void Device::require_room(size_t size, size_t element_bytes) const {
    const size_t room = std::min(bytes_free(), info_.max_allocation_bytes);
    if (size > room / element_bytes) {
        throw OutOfDeviceMemory(
            "this needs {} of device memory in one piece, and {} has room for {}. Choose a smaller size",
            describe_bytes(static_cast<double>(size) * element_bytes), info_.name, describe_bytes(room));
    }
}

std::shared_ptr<const cl::Buffer> Device::track(const cl::Buffer& memory, size_t bytes) {
    *bytes_in_use_ += bytes;
    return {new cl::Buffer(memory), [bytes, in_use = bytes_in_use_](const cl::Buffer* buffer) {
                *in_use -= bytes;
                delete buffer;
            }};
}

std::shared_ptr<const cl::Buffer> Device::allocate_bytes(size_t size, size_t element_bytes) {
    if (size == 0) {
        return nullptr;
    }
    require_room(size, element_bytes);
    return track(cl::Buffer(context_, CL_MEM_READ_WRITE, size * element_bytes), size * element_bytes);
}

void Device::start_launch_log() {
    launch_log_.clear();
    logging_ = true;
}

std::vector<Launch> Device::take_launch_log() {
    logging_ = false;
    return std::exchange(launch_log_, {});
}

void Device::launch(const std::string& name, size_t items, size_t bytes,
                    const std::function<void(cl::Event*)>& enqueue) {
    if (!logging_) {
        return enqueue(nullptr);
    }
    if (!info_.has_timer) {
        finish();
    }
    Launch logged{name, {}, now(), items, bytes};
    enqueue(&logged.event);
    if (!info_.has_timer) {
        finish();
        logged.seconds = now() - logged.enqueued_at;
    }
    launch_log_.push_back(std::move(logged));
}

} // namespace kernelarium
