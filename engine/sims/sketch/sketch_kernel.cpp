#include "engine/sims/sketch/sketch_kernel.hpp"

#include "engine/core/error.hpp"
#include "engine/sims/sketch/test_card.hpp"

namespace kernelarium::sketch {

namespace {

constexpr int most_items_in_launch = 1 << 21;

Kernel build_kernel(const Setup& setup) {
    const std::string by_tier =
        fmt::format("#define BY_TIER(cpu, small, medium, large) ({})\n", name_of(setup.params.tier()));
    try {
        return Program(setup.machine.device,
                       {built_in_file("sketch/sketch.cl"), setup.sketch, built_in_file("sketch/run.cl")},
                       setup.params.declaration() + by_tier)
            .kernel("run_sketch");
    } catch (const Error& failure) {
        throw InputError("{}", failure.what());
    }
}

} // namespace

SketchKernel::SketchKernel(const Setup& setup)
    : device_(setup.machine.device), params_(setup.params), seed_(setup.seed), run_sketch_(build_kernel(setup)) {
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
    run({.kind = Job::describe}, {}, {answer});
    const glm::ivec4 numbers(device_.read(answer).front());
    return {numbers.x, numbers.y, numbers.z != 0, numbers.w};
}

void SketchKernel::run(Job job, const Layers& layers, const Targets& targets) {
    job.seed = seed_;
    job.image_sizes = {images_[0].size, images_[1].size};
    const glm::ivec2 items = (job.size + job.block - 1) / job.block;
    LaunchSplitter& launches = launches_.try_emplace(job.kind, device_, most_items_in_launch).first->second;
    launches(items.y, items.x, [&](int first_row, int rows) {
        job.first_row = first_row;
        run_sketch_({items.x, rows}, params_, job, layers[0], layers[1], layers[2], layers[3], images_[0].pixels,
                    images_[1].pixels, targets.written, targets.velocities, targets.colors);
    });
}

} // namespace kernelarium::sketch
