#pragma once

#include "engine/formats/image/image_file.hpp"
#include "engine/gpu/compute/kernel.hpp"
#include "engine/gpu/compute/launch_splitter.hpp"
#include "engine/scene/recipe.hpp"
#include "engine/sims/sketch/own_kernels.hpp"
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
    int samples = 0;         ///< For each pixel of a progressive sketch; 0 for any other.
    bool fixes_size = false; ///< Its buffers have the picture's size, so `pixel` must see no other.
};

/// A sketch's code with its input images.
class SketchKernel {
public:
    static constexpr std::array image_parameters{"image", "second_image"};

    /// Throws InputError if the code does not build or an image cannot be read.
    explicit SketchKernel(const SketchContext& context);

    /// Reads an image again if its parameter has changed. An empty one gives a test card.
    void load_images();
    glm::ivec2 image_size() const { return images_[0].size; }

    OwnKernels& own() { return own_; }
    const OwnKernels& own() const { return own_; }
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
    Program program_;
    Kernel run_sketch_ = program_.kernel("run_sketch");
    OwnKernels own_;
    std::map<int, LaunchSplitter> launches_; ///< For each kind of job, since their costs differ.
    std::array<InputImage, 2> images_;
};

/// The two kinds of sketch. Each is a simulation of its own, made with the kernel that they share.
std::unique_ptr<Simulation> make_picture_sketch(const SimulationContext& context, SketchKernel& kernel,
                                                const Shape& shape);
std::unique_ptr<Simulation> make_particle_sketch(const SimulationContext& context, SketchKernel& kernel);

/// Two steps on a tiny picture, or of a few particles, with no OpenGL.
void run_small_case(Device& device, const Recipe& recipe);

/// Mountains at dusk, or by night for the second. Their edges, gradients and fine lines give every filter something to
/// show.
Image test_card(bool is_second);

} // namespace kernelarium::sketch
