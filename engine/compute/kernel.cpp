#include "engine/compute/kernel.hpp"

#include "engine/compute/failure.hpp"
#include "engine/compute/runs.hpp"
#include "engine/core/assets.hpp"
#include "engine/core/error.hpp"
#include "engine/core/includes.hpp"

#include <bit>

namespace kernelarium {

namespace {

constexpr size_t usual_gpu_group = 256;
constexpr size_t usual_cpu_group = 64;

size_t largest_group(const cl::Kernel& kernel, const Device& device) {
    return kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device.info().handle);
}

Program from_asset(Device& device, const std::string& path, std::string_view prelude, std::string_view options) {
    return Program::from_text(device, path, asset(path), prelude, options);
}

} // namespace

Kernel::Kernel(Device& device, const cl::Program& program, std::string name, Extent group)
    : device_(&device), name_(std::move(name)), kernel_(program, name_.c_str()),
      argument_count_(kernel_.getInfo<CL_KERNEL_NUM_ARGS>()), group_(group) {}

Kernel::Kernel(Device& device, const cl::Program& program, std::string name)
    : Kernel(device, program, std::move(name), 1) {
    const size_t most = std::bit_floor(largest_group(kernel_, device));
    const Device::GroupSize usual{device.is_gpu() ? usual_gpu_group : usual_cpu_group, most};
    Device::GroupSize& size = device.free_group_sizes().try_emplace(name_, usual).first->second;
    size.most = std::min(size.most, most);
    size.current = std::min(size.current, size.most);
    free_group_ = &size;
}

void Kernel::set_bytes(cl_uint index, size_t size, const void* bytes) {
    if (const cl_int status = clSetKernelArg(kernel_(), index, size, bytes); status != CL_SUCCESS) {
        throw Error("argument {} of the kernel {} does not take these {} bytes: {}", index + 1, name_, size,
                    describe_status(status));
    }
}

void Kernel::launch(Extent items, cl_uint arguments) {
    if (arguments != argument_count_) {
        throw Error("the kernel {} takes {} arguments and was given {}", name_, argument_count_, arguments);
    }
    if (items.total() == 0) {
        return;
    }
    const auto [x, y, z] = free_group_ != nullptr ? Extent(free_group_->current).sizes : group_.sizes;
    const cl::NDRange global(round_up(items.sizes[0], x), round_up(items.sizes[1], y), round_up(items.sizes[2], z));
    try {
        device_->queue().enqueueNDRangeKernel(kernel_, cl::NullRange, global, {x, y, z}, nullptr,
                                              device_->log_launch(name_, items.items));
    } catch (const cl::Error& error) {
        throw Error("the kernel {} did not start with work-groups of {} ({} allows it {}): {}", name_, x * y * z,
                    device_->info().name, largest_group(kernel_, *device_), describe_status(error.err()));
    }
}

Program::Program(Device& device, std::string_view file, std::string_view prelude, std::string_view options)
    : Program(from_asset(device, fmt::format("kernels/{}", file), prelude, options)) {}

Program Program::from_text(Device& device, const std::string& name, std::string_view text, std::string_view prelude,
                           std::string_view options) {
    const std::string source = define("DEVICE_IS_GPU", device.is_gpu()) +
                               define("DEVICE_HAS_PTX", device.info().has_ptx && device.is_gpu()) +
                               define("RUN_LENGTH", run_length(device)) + std::string(prelude) + "\n" +
                               expand_includes(name, text, "kernels", LineMarks::numbers_and_files);
    // Without -w, PoCL prints a count of warnings about the calling convention of wide vectors.
    return {device, device.programs().build(name, source, fmt::format("-cl-std=CL1.2 -w {}", options))};
}

std::string define(std::string_view name, long long value) {
    return fmt::format("#define {} {}\n", name, value);
}

} // namespace kernelarium
