#pragma once

#include "engine/gpu/compute/kernel.hpp"
#include "engine/gpu/compute/launch_splitter.hpp"
#include "engine/sims/terrain/grid.hpp"

namespace kernelarium::terrain {

/// The size of a batch of equal grids, whose values lie one after another in an array.
struct alignas(16) Shape {
    /// Rows are padded to a multiple of `alignment`, itself one of 8, so that a work-item never stores part of a
    /// vector.
    Shape(glm::ivec2 size, size_t count, int alignment = 8);

    size_t values() const { return static_cast<size_t>(pitch) * rows * grids; }

    int pitch;
    int rows;
    int grids;
    int first_block = 0; ///< Of a launch.
};

/// How many samples lie side by side in a work-item.
int lanes(const Device& device);

/// A file under kernels/terrain/, built with the constants that they all share.
Program build_program(Device& device, const Parameters& params, std::string_view file, const std::string& more = "");

/// A kernel that gives each work-item a block of samples: see kernels/terrain/block.cl.
class BlockKernel {
public:
    /// Deeper blocks share more work, but leave a GPU fewer work-items, each with more registers.
    BlockKernel(Device& device, const Parameters& params, std::string_view file, std::string name, int gpu_rows,
                const std::string& more = "");

    /// The kernel's last two arguments are the grids and their shape.
    template <typename... Arguments>
    void operator()(std::span<const Grid> grids, const Shape& shape, const Arguments&... arguments) {
        launches_(upload(grids, shape), group_ * rows_ * lanes(device_), [&](int first_group, int groups) {
            Shape part = shape;
            part.first_block = first_group * group_;
            kernel_(groups * group_, arguments..., grids_, part);
        });
    }

private:
    /// Returns the number of work-groups.
    int upload(std::span<const Grid> grids, const Shape& shape);

    Device& device_;
    int rows_;
    int group_;
    LaunchSplitter launches_;
    Kernel kernel_;
    Buffer<Grid> grids_;
};

} // namespace kernelarium::terrain
