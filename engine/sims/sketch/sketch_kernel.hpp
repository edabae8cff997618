#pragma once

#include "engine/compute/kernel.hpp"
#include "engine/compute/launch_splitter.hpp"
#include "engine/sims/simulation.hpp"

#include <glm/vec4.hpp>

namespace kernelarium::sketch {

/// Matches Job in kernels/sketch/run.cl.
struct alignas(16) Job {
    enum Kind : int { paint = 0, describe = 5, move = 6, refine = 7, resample = 8 }; ///< 1 to 4 are the passes.

    glm::vec4 centre{0};
    glm::vec4 to_texel{0};
    glm::ivec4 image_sizes{0};
    glm::ivec2 size{1};
    glm::ivec2 earlier_size{1};
    glm::vec2 mouse{0};
    float pixel_width = 0;
    float radius = 0;
    int mouse_down = 0;
    int frame = 0;
    int still = 0;
    int kind = paint;
    uint32_t seed = 0;
    uint32_t count = 1;
    int first_row = 0;
    int block = 1;
};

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
    explicit SketchKernel(const Setup& setup);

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
