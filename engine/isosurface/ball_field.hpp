#pragma once

#include "engine/gpu/compute/launch_splitter.hpp"
#include "engine/isosurface/extractor.hpp"
#include "engine/primitives/sort.hpp"
#include "kernels/metaballs.hpp"

namespace kernelarium::isosurface {

/// How a ball's field fades, as a polynomial in s = 1 - (distance / radius)².
enum class Falloff { quadratic, wyvill, cubic, quartic };

/// Where and how finely the field of some balls is sampled.
struct FieldShape {
    Box box;              ///< A surface that reaches its sides is capped there.
    int resolution;       ///< Samples along the longest side, from 4 up. The first and last lie just outside the box.
    float largest_radius; ///< Larger balls are shrunk to this. The smaller it is, the fewer balls a sample looks at.
    Falloff falloff = Falloff::cubic;
    float stiffness = 1; ///< The field at a ball's centre.
};

/// Sums the fields of balls on a grid. See kernels/metaballs/field.cl.
class BallField {
public:
    explicit BallField(Device& device);

    /// Allocates the grid. Throws InputError, and changes nothing, if it does not fit.
    void reshape(const FieldShape& shape);

    /// A ball is its centre and the radius at which its field ends. One with a negative radius takes away,
    /// and one with none is left out.
    void sum(const Buffer<glm::vec4>& balls, size_t count);

    /// Gives a mesh of the last sum exact normals, and fills its colours with a blend of the balls' linear ones.
    void paint(const Buffer<glm::vec4>& ball_colors, const DeviceMesh& mesh);

    const Grid& grid() const { return grid_; }

private:
    using Layout = metaballs_cl::Field;

    void sort_into_bins(const Buffer<glm::vec4>& balls, uint32_t count);

    Device& device_;
    Program program_;
    Kernel bin_balls_ = program_.kernel("bin_balls");
    Kernel gather_balls_ = program_.kernel("gather_balls");
    Kernel sum_field_;
    Kernel paint_vertices_ = program_.kernel("paint_vertices");
    Sort sort_;
    LaunchSplitter sum_launches_;
    LaunchSplitter paint_launches_;
    Layout layout_{};
    Grid grid_;
    Buffer<uint32_t> keys_;
    Buffer<glm::vec4> sorted_;
};

} // namespace kernelarium::isosurface
