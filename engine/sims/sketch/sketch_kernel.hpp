#pragma once

#include "engine/gpu/compute/kernel.hpp"
#include "engine/gpu/compute/launch_splitter.hpp"
#include "engine/scene/simulation.hpp"
#include "kernels/sketch.hpp"

namespace kernelarium::sketch {

using namespace sketch_cl;

using Layers = std::array<Buffer<glm::vec4>, 4>;

/// What a job writes. Those that it does not need stay empty.
struct Targets {
    Buffer<glm::vec4> written;
    Buffer<glm::vec4> velocities;
    Buffer<uint32_t> colors;
};

/// What a sketch's #define lines ask for.
struct Shape {
    int passes = 0;
    int repeats = 1;
    bool moves_particles = false;
    int samples = 0; ///< For each pixel of a progressive sketch; 0 for any other.
};

/// A sketch's code with its input images.
class SketchKernel {
public:
    static constexpr std::array image_parameters{"image", "second_image"};

    /// Throws InputError if the code does not build or an image cannot be read.
    explicit SketchKernel(const SimulationContext& context);

    /// Reads an image again if its parameter has changed. An empty one gives a test card.
    void load_images();
    glm::ivec2 image_size() const { return images_[0].size; }

    Shape shape();
    void run(Job job, const Layers& layers, const Targets& targets);

private:
    struct InputImage {
        std::optional<std::string> path;
        Buffer<Rgba> pixels;
        glm::ivec2 size{0};
    };

    Device& device_;
    const Parameters& params_;
    uint32_t seed_;
    Kernel run_sketch_;
    std::map<int, LaunchSplitter> launches_; ///< For each kind of job, since their costs differ.
    std::array<InputImage, 2> images_;
};

} // namespace kernelarium::sketch
