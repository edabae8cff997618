#include "engine/gpu/compute/kernel.hpp"

#include "engine/core/error.hpp"
#include "engine/gpu/compute/failure.hpp"

#include <algorithm>
#include <bit>

namespace kernelarium {

namespace {

constexpr size_t usual_gpu_group = 256;
constexpr size_t usual_cpu_group = 64;

size_t largest_group(const cl::Kernel& kernel, const Device& device) {
    return kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device.info().handle);
}

Extent fitted(Extent group, const Device& device) {
    while (group.total() > device.info().largest_group) {
        *std::ranges::max_element(group.sizes) /= 2;
    }
    return group;
}

/// Rusticl 25.0 does not count copying a struct as reading it. Where an unrolled loop fills one, copies it and fills it
/// again with no branch between, it drops the first stores. So each turn of every loop gets a branch of its own, which
/// is never taken, since a launch has at most three dimensions.
std::string work_around_lost_stores(const DeviceInfo& info) {
    if (info.platform_name != "rusticl" || info.driver.starts_with("22.")) {
        return "";
    }
    return "#define for(...) for (uint turn_ = 4, once_ = 1; once_; once_ = 0) "
           "for (__VA_ARGS__) if (get_work_dim() == turn_++) break; else\n";
}

std::string describe_device(const Device& device) {
    const DeviceInfo& info = device.info();
    return define("DEVICE_IS_GPU", info.is_gpu) + define("DEVICE_HAS_PTX", info.has_ptx && info.is_gpu) +
           define("DEVICE_HAS_SUB_GROUPS", info.has_sub_groups && info.is_gpu) +
           define("DEVICE_HAS_DOUBLES", info.has_doubles) +
           define("DEVICE_HAS_64_BIT_ATOMICS", info.has_64_bit_atomics) + define("RUN_LENGTH", run_length(device));
}

/// Intel's sub-groups are an extension of OpenCL C 1.2, but Khronos's need a later version.
std::string_view language_for(const DeviceInfo& info, const Sources& files) {
    const bool needs_later = info.has_sub_groups && info.is_gpu && !info.has_extension("cl_intel_subgroups") &&
                             files.contains("kernels/common/shuffle.cl");
    return !needs_later ? "CL1.2" : info.version >= 3 ? "CL3.0" : "CL2.0";
}

SourceFile read_kernel_file(const Device& device, std::string_view under_kernels) {
    const std::string name = fmt::format("kernels/{}", under_kernels);
    const auto text = device.source().read(name);
    return text ? SourceFile{name, *text} : throw Error("there is no file {}", name);
}

} // namespace

Kernel::Kernel(Device& device, std::shared_ptr<LiveProgram> program, std::string name, Extent group)
    : device_(&device), symbol_(std::move(name)), program_(std::move(program)), group_(fitted(group, device)) {
    follow_program();
    program_->kernels_used[symbol_] = argument_count_;
}

Kernel::Kernel(Device& device, std::shared_ptr<LiveProgram> program, std::string name)
    : Kernel(device, std::move(program), std::move(name), 1) {
    free_group_ = device.source().group_size(name_, device.is_gpu() ? usual_gpu_group : usual_cpu_group);
    limit_free_group();
}

void Kernel::follow_program() {
    if (made_from_ != program_->built()) {
        kernel_ = cl::Kernel(program_->built, symbol_.c_str());
        argument_count_ = kernel_.getInfo<CL_KERNEL_NUM_ARGS>();
        made_from_ = program_->built();
        limit_free_group();
    }
}

// A kernel that needs more registers allows smaller groups.
void Kernel::limit_free_group() {
    if (free_group_ != nullptr) {
        free_group_->most = std::min(free_group_->most, std::bit_floor(largest_group(kernel_, *device_)));
        free_group_->current = std::min(free_group_->current, free_group_->most);
    }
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
    enqueue(items, free_group_ != nullptr ? Extent(free_group_->current).sizes : group_.sizes);
}

void Kernel::launch_as_asked(Extent items, const std::optional<std::array<size_t, 3>>& group) {
    std::array<size_t, 3> dividing{1, 1, 1};
    for (size_t axis = 0, room = group ? 1 : free_group_->current; axis < 2; room /= dividing[axis++]) {
        for (dividing[axis] = room; items.sizes[axis] % dividing[axis] != 0;) {
            --dividing[axis];
        }
    }
    enqueue(items, group.value_or(dividing));
}

void Kernel::enqueue(const Extent& items, const std::array<size_t, 3>& sides) {
    const auto [x, y, z] = sides;
    const cl::NDRange global(round_up(items.sizes[0], x), round_up(items.sizes[1], y), round_up(items.sizes[2], z));
    try {
        const std::string row = items.part.empty() ? name_ : fmt::format("{}/{}", name_, items.part);
        device_->launch(row, items.items, items.bytes, [&, group = cl::NDRange(x, y, z)](cl::Event* event) {
            device_->queue().enqueueNDRangeKernel(kernel_, cl::NullRange, global, group, nullptr, event);
        });
    } catch (const cl::Error& error) {
        throw Error("the kernel {} did not start with work-groups of {} ({} allows it {}): {}", name_, x * y * z,
                    device_->info().name, largest_group(kernel_, *device_), describe_status(error.err()));
    }
}

Program::Program(Device& device, std::string_view file, std::string_view prelude, std::string_view options)
    : Program(device, read_kernel_file(device, file), prelude, options) {}

Program::Program(Device& device, const SourceFile& file, std::string_view prelude, std::string_view options,
                 std::optional<Wrapper> wrapper, LiveProgram::Translator translate)
    : device_(&device), program_(std::make_shared<LiveProgram>(LiveProgram{
                            file.name, std::string(prelude), {file}, std::string(options), std::move(translate)})) {
    if (wrapper) {
        program_->parts = {read_kernel_file(device, wrapper->first), file, read_kernel_file(device, wrapper->second)};
    }
    build(
        device, *program_, [&](const std::string& name) { return device.source().read(name); }, Keep::on_disk);
    device.source().note_program(program_);
}

void build(Device& device, LiveProgram& program, const SourceReader& read, Keep keep) {
    std::vector<SourceFile> parts = program.parts;
    SourceFile& main = *std::ranges::find(parts, program.name, &SourceFile::name);
    const auto [made, translated] =
        program.translate ? program.translate(main) : LiveProgram::Translation{"", main.text};
    const std::string written = std::exchange(main.text, translated);
    ExpandedSource expanded = expand_includes(parts, "kernels", LineMarks::numbers_and_files, read);
    expanded.files[program.name] = written;
    const std::string source = describe_device(device) + work_around_lost_stores(device.info()) + program.prelude +
                               made + "\n" + expanded.text;
    // Without -w, PoCL prints a count of warnings about the calling convention of wide vectors.
    const std::string options =
        fmt::format("-cl-std={} -w {}", language_for(device.info(), expanded.files), program.options);
    program.built = device.programs().build(program.name, source, options, keep);
    program.files = std::move(expanded.files);
}

std::string define(std::string_view name, long long value) {
    return fmt::format("#define {} {}\n", name, value);
}

} // namespace kernelarium
