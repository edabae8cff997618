#include "engine/sims/sketch/sketch_kernel.hpp"

#include "engine/core/error.hpp"

namespace kernelarium::sketch {

namespace {

constexpr int most_items_in_launch = 1 << 21;
/// For the profiler, in the order of the kinds.
constexpr std::array job_names{"pixel", "pass1", "pass2", "pass3", "pass4", "describe", "move", "sample", "resample"};

Program build_sketch(const SketchContext& context) {
    const std::string by_tier =
        fmt::format("#define BY_TIER(cpu, small, medium, large) ({})\n", name_of(context.params.tier()));
    try {
        return Program(context.device, context.sketch, context.params.declaration() + by_tier, "",
                       Program::Wrapper("sketch/sketch.cl", "sketch/run.cl"), [](const SourceFile& sketch) {
                           return LiveProgram::Translation{Plan(sketch).prelude(), with_kernels_renamed(sketch.text)};
                       });
    } catch (const Error& failure) {
        throw InputError("{}", failure.what());
    }
}

} // namespace

SketchKernel::SketchKernel(const SketchContext& context)
    : device_(context.device), params_(context.params), seed_(context.seed), program_(build_sketch(context)),
      own_(context, program_) {
    load_images();
}

void SketchKernel::load_images() {
    for (size_t i = 0; i < images_.size(); ++i) {
        const std::string& path = params_.text(image_parameters.at(i));
        if (InputImage& input = images_.at(i); input.path != path) {
            const Image image = path.empty() ? test_card(i > 0) : read_image(path);
            input = {path, device_.upload(image.pixels), {image.width, image.height}};
        }
    }
}

Shape SketchKernel::shape() {
    const auto answer = device_.allocate<glm::vec4>(1);
    run({.size = {1, 1}, .kind = JOB_DESCRIBE, .count = 1}, {}, {answer});
    const glm::ivec4 numbers(device_.read(answer).front());
    return {numbers.x, numbers.y, numbers.z != 0, numbers.w, own_.plan().uses_picture_size};
}

void SketchKernel::run(Job job, const Layers& layers, const Targets& targets) {
    job.seed = seed_;
    job.block = std::max(job.block, 1);
    job.image_sizes = {images_[0].size, images_[1].size};
    const glm::ivec2 items = (job.size + job.block - 1) / job.block;
    LaunchSplitter& launches = launches_.try_emplace(job.kind, device_, most_items_in_launch).first->second;
    std::vector<Buffer<std::byte>> buffers = own_.buffers();
    buffers.resize(own_.plan().buffers.size()); // There are none yet when the sketch is asked for its shape.
    launches(items.y, items.x, [&](int first_row, int rows) {
        job.first_row = first_row;
        run_sketch_(Extent(items.x, rows).as_part(job_names.at(job.kind)), params_, job, layers[0], layers[1],
                    layers[2], layers[3], images_[0].pixels, images_[1].pixels, targets.written, targets.velocities,
                    targets.colors, buffers);
    });
}

} // namespace kernelarium::sketch
