#include "engine/sims/sketch/schedule.hpp"

#include "engine/core/text.hpp"

#include <numeric>

namespace kernelarium::sketch {

namespace {

constexpr double most_items = 0x1p32;
constexpr int64_t most_repeats = 65536;

std::vector<size_t> evaluate_sizes(const Plan::Sizes& expressions, const Variables& variables) {
    std::vector<size_t> sizes;
    for (const std::string& expression : expressions) {
        const int64_t size = evaluate(expression, variables);
        sizes.push_back(size > 0 ? size
                                 : throw InputError("{} is {}, and a size must be at least 1", expression, size));
    }
    return sizes;
}

double product_of(std::span<const size_t> sizes) {
    return std::accumulate(sizes.begin(), sizes.end(), 1.0, std::multiplies());
}

Schedule::Sizes in_three_dimensions(const std::vector<size_t>& sizes) {
    Schedule::Sizes all{1, 1, 1};
    std::ranges::copy(sizes, all.begin());
    return all;
}

Schedule::Array size_buffer(const Plan::Array& buffer, const Variables& variables, const Device& device,
                            size_t free_bytes) {
    std::vector<size_t> shape = evaluate_sizes(buffer.sizes, variables);
    if (buffer.type.lanes > 1) {
        shape.push_back(buffer.type.lanes);
    }
    const double numbers = product_of(shape);
    const double bytes = numbers * buffer.type.number.bytes;
    if (const size_t room = std::min(free_bytes, device.info().max_allocation_bytes); bytes > room) {
        throw OutOfDeviceMemory("{} needs {}, and {} has room for {}. Choose a smaller size", buffer.name,
                                describe_bytes(bytes), device.info().name, describe_bytes(room));
    }
    if (numbers >= most_items) {
        throw InputError("a buffer is limited to {} numbers", most_items - 1);
    }
    return {shape, static_cast<size_t>(numbers), static_cast<size_t>(bytes)};
}

void require_fitting(const Plan::Launch& declared, const Schedule::Launch& launch, const Device& device,
                     const cl::Program& program) {
    const std::string& name = declared.kernel.name;
    cl_int status = CL_SUCCESS;
    const cl::Kernel kernel(clCreateKernel(program(), declared.kernel.symbol().c_str(), &status));
    if (status != CL_SUCCESS || kernel.getInfo<CL_KERNEL_NUM_ARGS>() != declared.kernel.arguments.size()) {
        throw InputError("the kernel {} is not built as line {} declares it. Keep #if and macros away from that line",
                         name, declared.kernel.line);
    }
    const DeviceInfo& info = device.info();
    if (const auto bytes = kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(info.handle);
        bytes > info.local_memory_bytes) {
        throw InputError("{} needs {} bytes of local memory, and {} has {}", name, bytes, info.name,
                         info.local_memory_bytes);
    }
    const auto required = kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(info.handle);
    if (required[0] > 0 && launch.group != required) {
        throw InputError("{} requires group=[{}, {}, {}]", name, required[0], required[1], required[2]);
    }
    // Rusticl 22.3 gives every kernel's limit as its preferred size, and runs larger groups.
    const bool understates = info.platform_name == "rusticl" && info.driver.starts_with("22.");
    const size_t most =
        understates ? info.largest_group : kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(info.handle);
    const auto sides = info.handle.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
    const Schedule::Sizes group = launch.group.value_or(Schedule::Sizes{1, 1, 1});
    if (product_of(group) > most || !std::ranges::equal(group, std::span(sides).first(3), std::less_equal())) {
        throw InputError("a group of {}x{}x{} does not fit. {} allows {} at most {} work-items, within {}x{}x{}",
                         group[0], group[1], group[2], info.name, name, most, sides[0], sides[1], sides[2]);
    }
    if (product_of(launch.items) > most_items) {
        throw InputError("a launch is limited to {} work-items", most_items);
    }
}

Schedule::Binding bind_argument(const KernelSignature::Argument& argument, const Plan::Launch& launch, const Plan& plan,
                                const Parameters& params, const Variables& variables) {
    using Source = Schedule::Binding::Source;
    const bool is_given = launch.given.contains(argument.name);
    const std::string& name = is_given ? launch.given.at(argument.name) : argument.name;
    if (argument.is_pointer) {
        return {.source = Source::buffer, .buffer = plan.index_of(name)};
    }
    if (argument.type == "Params") {
        return {Source::params};
    }
    static const std::map<std::string, Source> changing{
        {"frame", Source::frame}, {"time", Source::time}, {"turn", Source::turn}, {"seed", Source::seed}};
    const auto type = ElementType::named(argument.type);
    const bool is_parameter = std::ranges::count(params.schema(), name, &Parameter::name) > 0 &&
                              std::holds_alternative<double>(params.value(name));
    if (!type || type->lanes > 1 || type->number.bytes < 4 ||
        !(is_given || is_parameter || changing.contains(name) || variables.contains(name))) {
        throw InputError("the argument {} of {}, on line {}, has no value. It must be Params, a buffer, or an int, "
                         "long or float that "
                         "is named after a parameter or is width, height, frame, time, turn or seed",
                         argument.name, launch.kernel.name, launch.kernel.line);
    }
    if (!is_parameter && changing.contains(name)) {
        return {.source = changing.at(name), .type = type->number};
    }
    const auto literal = parse_number<double>(name);
    const double number = is_parameter                           ? params.precise(name)
                          : literal && std::abs(*literal) < 1e15 ? *literal
                                                                 : static_cast<double>(evaluate(name, variables));
    return {.source = Source::number, .number = number, .type = type->number};
}

} // namespace

Schedule::Schedule(const Plan& plan, const Parameters& params, glm::ivec2 picture_size, const Device& device,
                   const cl::Program& program, size_t free_bytes) {
    Variables variables{{"width", picture_size.x}, {"height", picture_size.y}};
    for (const Parameter& parameter : params.schema()) {
        if (parameter.type == ParameterType::integer) {
            variables[parameter.name] = params.integer(parameter.name);
        }
    }
    for (const Plan::Array& buffer : plan.buffers) {
        plan.at_line(buffer.line, [&] {
            free_bytes -= buffers.emplace_back(size_buffer(buffer, variables, device, free_bytes)).bytes;
        });
    }
    for (const Plan::Launch& declared : plan.launches) {
        plan.at_line(declared.line, [&] {
            Launch launch{.items = in_three_dimensions(evaluate_sizes(declared.sizes, variables)),
                          .repeats = evaluate(declared.repeats, variables)};
            if (launch.repeats < 0 || launch.repeats > most_repeats) {
                throw InputError("repeat is {}, and must be from 0 to {}", launch.repeats, most_repeats);
            }
            if (!declared.group.empty()) {
                launch.group = in_three_dimensions(evaluate_sizes(declared.group, variables));
            }
            require_fitting(declared, launch, device, program);
            for (const KernelSignature::Argument& argument : declared.kernel.arguments) {
                launch.arguments.push_back(bind_argument(argument, declared, plan, params, variables));
            }
            launches.push_back(launch);
        });
    }
    for (const Plan::Check& check : plan.checks) {
        if (buffers[check.left].numbers != buffers[check.right].numbers) {
            throw InputError("{}:{}: {} has {} numbers and {} has {}, so they cannot be compared", plan.file,
                             check.line, plan.buffers[check.left].name, buffers[check.left].numbers,
                             plan.buffers[check.right].name, buffers[check.right].numbers);
        }
    }
}

} // namespace kernelarium::sketch
