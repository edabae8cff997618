#pragma once

#include "engine/scene/simulation.hpp"
#include "engine/sims/sketch/schedule.hpp"

namespace kernelarium::sketch {

/// What a sketch's kernels are made from. It needs no OpenGL, and all of it outlives them.
struct SketchContext {
    Device& device;
    const Parameters& params;
    uint32_t seed;
    const SourceFile& sketch;
    const std::map<std::string, Path>& loads;
};

/// A sketch's own buffers, and the launches and checks that it runs on them.
class OwnKernels {
public:
    /// Throws InputError if the sketch's lines ask for what cannot be.
    OwnKernels(const SketchContext& context, Program program);

    const Plan& plan() const { return plan_; }
    /// Throws InputError unless an edit could start. It changes nothing.
    void require_runnable(const Parameters& params, const SourceFile& sketch, const cl::Program& program) const;
    /// For code that has passed that test. The buffers start again.
    void follow_code();
    /// The buffers start again only if one's size has changed. If this throws, nothing has changed.
    void follow_parameters();
    void step(glm::ivec2 picture_size, int steps);

    /// In the plan's order. Empty before the first step.
    const std::vector<Buffer<std::byte>>& buffers() const { return buffers_; }
    const Schedule::Array& sizes_of(size_t buffer) const { return schedule_.buffers[buffer]; }
    /// kernels/sketch/inspect.cl for a buffer's type.
    Kernel& inspector(size_t buffer, const std::string& kernel);

    /// For each check, its first difference, or nothing if it has held in every step.
    std::vector<std::optional<std::string>> differences();
    void dump(const std::string& buffer, const Path& path);
    void save(StateWriter& state) const;
    void restore(const StateReader& state);

private:
    /// Where a check keeps its first difference.
    struct Finding {
        Buffer<uint32_t> index_and_step;
        Buffer<std::byte> values;
    };

    Schedule schedule_for(const Plan& plan, const Parameters& params, const cl::Program& program) const;
    void make_kernels();
    void allocate();
    void start();
    void forget_differences();
    double number_for(const Schedule::Binding& argument, int64_t turn) const;
    void launch(size_t index);
    void run_checks();

    SketchContext context_;
    Device& device_ = context_.device;
    Program program_;
    Plan plan_;
    glm::ivec2 picture_size_{1280, 720}; ///< A guess, until the first step.
    std::vector<Buffer<std::byte>> buffers_;
    Schedule schedule_;
    std::vector<Kernel> kernels_; ///< For each launch.
    std::map<std::pair<std::string, std::string>, Kernel> inspectors_;
    std::vector<Finding> findings_;
    bool has_started_ = false;
    bool are_launches_new_ = true;
    uint32_t frame_ = 0;
};

} // namespace kernelarium::sketch
