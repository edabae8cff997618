#include "engine/scene/rebuild.hpp"

#include "engine/core/error.hpp"
#include "engine/gpu/compute/kernel.hpp"
#include "engine/scene/registry.hpp"

#include <random>

namespace kernelarium {

namespace {

/// The C++ side reads a built-in simulation's parameters by name, and trusts their types and limits.
void require_compatible(const SimulationType& type, const Schema& edited) {
    for (const Parameter& original : schema_of(type)) {
        const auto found = std::ranges::find(edited, original.name, &Parameter::name);
        const bool holds = found != edited.end() && found->type == original.type &&
                           found->choices == original.choices && found->resets == original.resets &&
                           found->limits.low >= original.limits.low && found->limits.high <= original.limits.high;
        if (!holds) {
            throw InputError(
                "{}: the program relies on {}, so that must keep its type, choices and reset flag, and its "
                "limits can only narrow. Add a new parameter instead",
                parameter_file(type), original.name);
        }
    }
}

void require_kernels(const LiveProgram& program) {
    for (const auto& [name, arguments] : program.kernels_used) {
        try {
            if (cl::Kernel(program.built, name.c_str()).getInfo<CL_KERNEL_NUM_ARGS>() != arguments) {
                throw InputError("the kernel {} must keep its {} arguments", name, arguments);
            }
        } catch (const cl::Error&) {
            throw InputError("the kernel {} is gone, and the program calls it", name);
        }
    }
}

} // namespace

Rebuild::Rebuild(Device& device, KernelFiles& files, const Scene& scene, Sources edits)
    : files_(files), edits_(std::move(edits)) {
    edits_.insert(files.edits.begin(), files.edits.end());
    SourceFile sketch = scene.recipe().sketch;
    sketch.text = edits_.contains(sketch.name) ? edits_.at(sketch.name) : sketch.text;
    schema_ = schema_of(scene.type(), sketch, edits_);
    require_compatible(scene.type(), schema_);
    old_declaration_ = scene.params().declaration();
    new_declaration_ = Parameters(schema_, Tier::cpu).declaration();
    programs_ = affected();

    std::vector<LiveProgram> copies;
    for (const auto& program : programs_) {
        LiveProgram& copy = copies.emplace_back(*program);
        if (const size_t start = copy.prelude.find(old_declaration_); start != std::string::npos) {
            copy.prelude.replace(start, old_declaration_.size(), new_declaration_);
        }
    }
    built_ = std::async(std::launch::async, [&device, copies, all_edits = edits_]() mutable {
        const auto read = [&](const std::string& name) {
            return all_edits.contains(name) ? all_edits.at(name) : find_asset(name);
        };
        for (LiveProgram& copy : copies) {
            for (SourceFile& part : copy.parts) {
                part.text = all_edits.contains(part.name) ? all_edits.at(part.name) : part.text;
            }
            build(device, copy, read, Keep::in_memory);
            require_kernels(copy);
        }
        return copies;
    });
}

std::vector<std::shared_ptr<LiveProgram>> Rebuild::affected() const {
    auto programs = files_.live_programs();
    std::erase_if(programs, [&](const auto& program) {
        const auto is_edited = [&](const auto& file) {
            return edits_.contains(file.first) && edits_.at(file.first) != file.second;
        };
        const bool params_moved =
            old_declaration_ != new_declaration_ && program->prelude.find(old_declaration_) != std::string::npos;
        return !params_moved && std::ranges::none_of(program->files, is_edited);
    });
    return programs;
}

bool Rebuild::apply(Scene& scene) {
    std::vector<LiveProgram> built = built_.get();
    if (affected() != programs_ || scene.params().declaration() != old_declaration_) {
        return false;
    }
    Parameters params = scene.params();
    params.redeclare(schema_);
    for (const LiveProgram& program : built) {
        scene.simulation().require_runnable(params, program);
    }
    for (size_t i = 0; i < programs_.size(); ++i) {
        built[i].kernels_used = programs_[i]->kernels_used;
        *programs_[i] = std::move(built[i]);
    }
    files_.edits = edits_;
    files_.edits.erase(scene.recipe().sketch.name); // The recipe has that one.
    scene.redeclare(schema_, edits_);
    return true;
}

std::future<void> warm_up_compiler(Device& device) {
    // The driver must not find it in its own cache.
    const std::string source =
        fmt::format("kernel void warm_up(global float* x) {{ *x = cos(*x) + {}; }}", std::random_device{}());
    return std::async(std::launch::async, [&device, source] {
        device.programs().build("warm_up", source, "-cl-std=CL1.2 -w", Keep::in_memory);
    });
}

} // namespace kernelarium
