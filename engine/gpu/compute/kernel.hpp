#pragma once

#include "engine/core/arithmetic.hpp"
#include "engine/gpu/compute/device.hpp"

#include <array>
#include <concepts>

namespace kernelarium {

/// A number of work-items in one, two or three dimensions.
struct Extent {
    Extent(std::integral auto x) : Extent(x, 1, 1) {}
    Extent(std::integral auto x, std::integral auto y) : Extent(x, y, 1) {}
    Extent(std::integral auto x, std::integral auto y, std::integral auto z)
        : sizes{static_cast<size_t>(x), static_cast<size_t>(y), static_cast<size_t>(z)} {}

    size_t total() const { return sizes[0] * sizes[1] * sizes[2]; }

    /// For a launch whose work-items each take many items, so that the profiler counts those.
    Extent covering(size_t count) const {
        Extent extent = *this;
        extent.items = count;
        return extent;
    }

    /// The least that it reads and writes, which the profiler sets against the device's bandwidth.
    Extent moving(size_t count) const {
        Extent extent = *this;
        extent.bytes = count;
        return extent;
    }

    /// For a kernel with several jobs, so that each has its row in the profiler: KERNEL/NAME.
    Extent as_part(std::string_view name) const {
        Extent extent = *this;
        extent.part = name;
        return extent;
    }

    std::array<size_t, 3> sizes;
    size_t items = total();
    size_t bytes = 0;
    std::string_view part;
};

/// An argument that is passed by value and laid out at run time, as a simulation's Params is.
template <typename T>
concept PackedArgument = requires(const T& argument) {
    { argument.packed() } -> std::convertible_to<std::span<const std::byte>>;
};

/// A kernel, called like a function whose first argument is the number of work-items:
///
///     move_(count, params, positions, count);
///
/// The number is rounded up to whole work-groups, so kernels check their bounds.
class Kernel {
public:
    /// `group` is halved until the device allows it, so a kernel that relies on its size takes that from
    /// Device::group_of().
    Kernel(Device& device, std::shared_ptr<LiveProgram> program, std::string name, Extent group);
    /// For a kernel that works with any.
    Kernel(Device& device, std::shared_ptr<LiveProgram> program, std::string name);

    template <typename... Arguments>
    void operator()(Extent items, const Arguments&... arguments) {
        follow_program();
        cl_uint index = 0;
        (add_argument(index, arguments), ...);
        launch(items, index);
    }

    /// For a kernel whose arguments are known only at run time, after they have been set one by one. Without a `group`
    /// the work-items are not rounded up, so the kernel need not check its bounds.
    void launch_as_asked(Extent items, const std::optional<std::array<size_t, 3>>& group);
    void set_bytes(cl_uint index, size_t size, const void* bytes);

    template <typename T>
    void set_argument(cl_uint index, const Buffer<T>& buffer) {
        cl_mem handle = buffer.handle();
        set_bytes(index, sizeof(cl_mem), &handle);
    }

    template <typename T>
    void set_argument(cl_uint index, const T& value) {
        if constexpr (PackedArgument<T>) {
            set_bytes(index, value.packed().size(), value.packed().data());
        } else {
            static_assert(std::is_trivially_copyable_v<T> && !std::is_same_v<T, bool> && !std::is_pointer_v<T>,
                          "pass numbers, plain structs and Buffers; acquire a shared object first");
            set_bytes(index, sizeof(T), &value);
        }
    }

private:
    template <typename T>
    void add_argument(cl_uint& index, const T& argument) {
        set_argument(index++, argument);
    }

    /// Each is an argument of its own.
    template <typename T>
    void add_argument(cl_uint& index, const std::vector<Buffer<T>>& buffers) {
        for (const Buffer<T>& buffer : buffers) {
            set_argument(index++, buffer);
        }
    }

    void follow_program();
    void limit_free_group();
    void enqueue(const Extent& items, const std::array<size_t, 3>& sides);
    void launch(Extent items, cl_uint arguments);

    Device* device_;
    std::string symbol_;
    std::string name_ = symbol_.substr(0, symbol_.rfind("__")); ///< For people, who need not see such a suffix.
    std::shared_ptr<LiveProgram> program_;
    cl_program made_from_ = nullptr;
    cl::Kernel kernel_;
    cl_uint argument_count_ = 0;
    Extent group_;
    std::shared_ptr<GroupSize> free_group_;
};

/// A built OpenCL C file. It sees these as 0 or 1: DEVICE_IS_GPU, DEVICE_HAS_PTX, DEVICE_HAS_SUB_GROUPS,
/// DEVICE_HAS_DOUBLES and DEVICE_HAS_64_BIT_ATOMICS.
class Program {
public:
    /// The files under kernels/ that go before and after a program's own.
    using Wrapper = std::pair<std::string_view, std::string_view>;

    /// `file` is a path under kernels/ in the device's source. `prelude` is generated source that goes before it.
    Program(Device& device, std::string_view file, std::string_view prelude = "", std::string_view options = "");
    Program(Device& device, const SourceFile& file, std::string_view prelude = "", std::string_view options = "",
            std::optional<Wrapper> wrapper = std::nullopt, LiveProgram::Translator translate = {});

    Kernel kernel(std::string name) const { return {*device_, program_, std::move(name)}; }
    Kernel kernel(std::string name, Extent group) const { return {*device_, program_, std::move(name), group}; }
    const cl::Program& built() const { return program_->built; }
    /// Lets an edit rename the kernels made so far, or change their arguments. Their owner must then make them again.
    void allow_other_kernels() { program_->kernels_used.clear(); }

private:
    Device* device_;
    std::shared_ptr<LiveProgram> program_;
};

/// Fills in `program.built` and `program.files`. Any thread may call it.
void build(Device& device, LiveProgram& program, const SourceReader& read, Keep keep);

/// A line of a prelude: "#define TILE 16\n".
std::string define(std::string_view name, long long value);

/// How many items one work-item takes in FOR_EACH_OF_MINE, from kernels/common/runs.cl.
inline uint32_t run_length(const Device& device) {
    return device.is_gpu() ? 1 : 32;
}

inline Extent work_items_for(const Device& device, size_t count) {
    return Extent(divide_up(count, run_length(device))).covering(count);
}

} // namespace kernelarium
