#include "engine/sims/sketch/own_kernels.hpp"

#include "engine/platform/watchdog.hpp"

#include <bit>

namespace kernelarium::sketch {

namespace {

/// The bits of a number of 4 or 8 bytes.
uint64_t bits_of(double value, NumberType type) {
    if (type.kind != 'f') {
        return static_cast<int64_t>(value);
    }
    return type.bytes == sizeof(float) ? std::bit_cast<uint32_t>(static_cast<float>(value))
                                       : std::bit_cast<uint64_t>(value);
}

} // namespace

OwnKernels::OwnKernels(const SketchContext& context, Program program)
    : context_(context), program_(std::move(program)), plan_(context.sketch),
      schedule_(schedule_for(plan_, context.params, program_.built())) {
    for (const auto& [buffer, file] : context.loads) {
        plan_.index_of(buffer);
    }
    make_kernels();
}

Schedule OwnKernels::schedule_for(const Plan& plan, const Parameters& params, const cl::Program& program) const {
    size_t free_bytes = device_.bytes_free();
    for (const Buffer<std::byte>& buffer : buffers_) {
        free_bytes += buffer.size();
    }
    return {plan, params, picture_size_, device_, program, free_bytes};
}

void OwnKernels::require_runnable(const Parameters& params, const SourceFile& sketch,
                                  const cl::Program& program) const {
    schedule_for(Plan(sketch), params, program);
}

void OwnKernels::follow_code() {
    plan_ = Plan(context_.sketch);
    schedule_ = schedule_for(plan_, context_.params, program_.built());
    make_kernels();
    buffers_.clear();
    findings_.clear();
    has_started_ = false;
    are_launches_new_ = true;
}

void OwnKernels::make_kernels() {
    kernels_.clear();
    for (size_t index = 0; index < plan_.launches.size(); ++index) {
        const std::string name = plan_.launches[index].kernel.symbol();
        kernels_.push_back(schedule_.launches[index].group ? program_.kernel(name, 1) : program_.kernel(name));
    }
    program_.allow_other_kernels();
}

void OwnKernels::follow_parameters() {
    Schedule schedule = schedule_for(plan_, context_.params, program_.built());
    has_started_ &= schedule.buffers == schedule_.buffers;
    schedule_ = std::move(schedule);
    are_launches_new_ = true;
    if (!has_started_) {
        buffers_.clear();
    }
    forget_differences();
}

void OwnKernels::forget_differences() {
    findings_.clear();
    for (size_t check = 0; check < plan_.checks.size(); ++check) {
        findings_.push_back(
            {device_.upload(std::vector(2, UINT32_MAX)), device_.allocate<std::byte>(2 * sizeof(double))});
    }
}

void OwnKernels::allocate() {
    buffers_.clear();
    for (const Schedule::Array& sizes : schedule_.buffers) {
        buffers_.push_back(device_.allocate<std::byte>(sizes.bytes));
    }
    forget_differences();
}

void OwnKernels::start() {
    allocate();
    for (size_t index = 0; index < buffers_.size(); ++index) {
        const Plan::Array& buffer = plan_.buffers[index];
        if (const auto file = context_.loads.find(buffer.name); file != context_.loads.end()) {
            device_.write(buffers_[index], read_npy(file->second, buffer.type.number, sizes_of(index).numbers));
        } else {
            device_.fill(buffers_[index], std::byte{0});
        }
    }
    frame_ = 0;
    has_started_ = true;
    for (size_t index = 0; index < plan_.launches.size(); ++index) {
        if (plan_.launches[index].is_once) {
            launch(index);
        }
    }
    if (std::ranges::all_of(plan_.launches, &Plan::Launch::is_once)) {
        run_checks();
    }
}

double OwnKernels::number_for(const Schedule::Binding& argument, int64_t turn) const {
    using Source = Schedule::Binding::Source;
    switch (argument.source) {
    case Source::frame:
        return frame_;
    case Source::time:
        return frame_ * double{step_seconds};
    case Source::seed:
        return context_.seed;
    default:
        return argument.source == Source::number ? argument.number : static_cast<double>(turn);
    }
}

void OwnKernels::launch(size_t index) {
    using Source = Schedule::Binding::Source;
    const Schedule::Launch& launch = schedule_.launches[index];
    Kernel& kernel = kernels_[index];
    for (int64_t turn = 0; turn < launch.repeats; ++turn) {
        cl_uint place = 0;
        for (const Schedule::Binding& argument : launch.arguments) {
            if (argument.source == Source::params) {
                kernel.set_argument(place++, context_.params);
            } else if (argument.source == Source::buffer) {
                kernel.set_argument(place++, buffers_[argument.buffer]);
            } else {
                const uint64_t bits = bits_of(number_for(argument, turn), argument.type);
                kernel.set_bytes(place++, argument.type.bytes, &bits);
            }
        }
        kernel.launch_as_asked({launch.items[0], launch.items[1], launch.items[2]}, launch.group);
    }
    if (are_launches_new_) { // PoCL compiles each at its first use, and all of them together might look like a hang.
        device_.finish();
        Watchdog::note_progress();
    }
}

Kernel& OwnKernels::inspector(size_t buffer, const std::string& kernel) {
    const std::pair key(plan_.buffers[buffer].type.scalar, kernel);
    if (!inspectors_.contains(key)) {
        const Program program(device_, "sketch/inspect.cl", fmt::format("#define NUMBER {}\n", key.first));
        inspectors_.emplace(key, kernel == "keep_difference" ? program.kernel(kernel, 1) : program.kernel(kernel));
    }
    return inspectors_.at(key);
}

void OwnKernels::run_checks() {
    for (size_t index = 0; index < plan_.checks.size(); ++index) {
        const auto& [left, right, tolerance, line] = plan_.checks[index];
        const auto count = static_cast<uint32_t>(sizes_of(left).numbers);
        const Finding& finding = findings_[index];
        inspector(left, "find_difference")(count, buffers_[left], buffers_[right], count, static_cast<float>(tolerance),
                                           finding.index_and_step);
        inspector(left, "keep_difference")(1, buffers_[left], buffers_[right], frame_, finding.index_and_step,
                                           finding.values);
    }
}

void OwnKernels::step(glm::ivec2 picture_size, int steps) {
    if (const glm::ivec2 earlier = std::exchange(picture_size_, picture_size); earlier != picture_size) {
        try {
            follow_parameters();
        } catch (const InputError&) {
            picture_size_ = earlier;
            throw;
        }
    }
    if (!has_started_) {
        start();
    }
    for (int step = 0; step < steps; ++step, ++frame_) {
        for (size_t index = 0; index < plan_.launches.size(); ++index) {
            if (!plan_.launches[index].is_once) {
                launch(index);
            }
        }
        run_checks();
        are_launches_new_ = false;
    }
}

std::vector<std::optional<std::string>> OwnKernels::differences() {
    std::vector<std::optional<std::string>> found(plan_.checks.size());
    for (size_t check = 0; check < findings_.size(); ++check) {
        const auto where = device_.read(findings_[check].index_and_step);
        if (where[1] == UINT32_MAX) {
            continue;
        }
        const auto values = device_.read(findings_[check].values);
        const auto describe = [&](size_t buffer, size_t side) {
            const ElementType& type = plan_.buffers[buffer].type;
            return fmt::format("{}[{}]{} is {}", plan_.buffers[buffer].name, where[0] / type.lanes,
                               type.lanes > 1 ? fmt::format(".s{:x}", where[0] % type.lanes) : "",
                               type.number.describe(&values[side * type.number.bytes]));
        };
        found[check] = fmt::format("{} and {}, in step {}", describe(plan_.checks[check].left, 0),
                                   describe(plan_.checks[check].right, 1), where[1]);
    }
    return found;
}

void OwnKernels::dump(const std::string& buffer, const Path& path) {
    const size_t index = plan_.index_of(buffer);
    step(picture_size_, 0);
    write_npy(path, plan_.buffers[index].type.number, sizes_of(index).shape, device_.read(buffers_[index]));
}

void OwnKernels::save(StateWriter& state) const {
    if (buffers_.empty()) {
        return;
    }
    state.add_value("kernels/frame", frame_);
    state.add_value("kernels/picture_size", picture_size_);
    for (size_t index = 0; index < buffers_.size(); ++index) {
        state.add_buffer("buffers/" + plan_.buffers[index].name, buffers_[index]);
    }
}

void OwnKernels::restore(const StateReader& state) {
    if (!state.has("kernels/frame")) {
        return;
    }
    picture_size_ = state.value<glm::ivec2>("kernels/picture_size");
    follow_parameters();
    allocate();
    for (size_t index = 0; index < buffers_.size(); ++index) {
        state.fill(device_, "buffers/" + plan_.buffers[index].name, buffers_[index]);
    }
    frame_ = state.value<uint32_t>("kernels/frame");
    has_started_ = true;
}

} // namespace kernelarium::sketch
